// The entry point of every warp. The file that includes it defines `fn source_position(at: vec2i) -> vec2f`.
#include "../lib/interpolate.wgsl"

// The runs that a thread computes.
const STEPS;

// Neighbouring threads take a compact block, which lies in few cache lines however it is turned.
// The block then moves across STEPS times, so that what depends only on the row is computed once.
fn run_at(start: vec2i, block: i32) -> vec2i {
  return start + vec2i(block * GROUP_X * RUN, 0);
}

// Stores all of a thread's pixels, or none. No branch lies between its loads, so they overlap.
fn store_quickly(start: vec2i, weighs: bool) -> bool {
  var positions = array<vec2f, STEPS * RUN>();
  var farthest = vec2u();
  for (var i = 0; i < STEPS * RUN; i++) {
    positions[i] = source_position(run_at(start, i / RUN) + vec2i(i % RUN, 0));
    farthest = max(farthest, bitcast<vec2u>(positions[i]));
  }
  if (!quick_covers(farthest)) {
    return false;
  }
  var runs = array<dst_Run, STEPS>();
  var holds = true;
  for (var i = 0; i < STEPS * RUN; i++) {
    let pixel = quick_at(positions[i], weighs);
    holds &= weighs || quick_holds(pixel);
    runs[i / RUN][i % RUN] = pixel;
  }
  if (holds) {
    for (var block = 0; block < STEPS; block++) {
      store(run_at(start, block), runs[block]);
    }
  }
  return holds;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(global_invocation_id) id: vec3u) {
  let start = run_at(run_origin(id), i32(group.x) * (STEPS - 1));
  if (past_tile(start) || (QUICK && store_quickly(start, false))) {
    return;
  }
  if (QUICK && TAPS > 1 && src_TRANSLUCENT && store_quickly(start, true)) {
    return;
  }
  // A bound that arrives at run time keeps this large body from being unrolled.
  for (var block = 0; block < STEPS + i32(uniforms.zero); block++) {
    let at = run_at(start, block);
    var pixels = dst_Run();
    for (var i = 0; i < RUN; i++) {
      pixels[i] = interpolate(source_position(at + vec2i(i, 0)));
    }
    store(at, pixels);
  }
}
