// The entry point of every warp. The file that includes it defines `fn source_position(at: vec2i) -> vec2f`.
#include "../lib/interpolate.wgsl"

// Neighbouring threads take a compact block, which lies in few cache lines however it is turned.
// The block then moves across STEPS times, so that what depends only on the row is computed once.
@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(global_invocation_id) id: vec3u) {
  let start = run_origin(id) + vec2i(i32(group.x) * (STEPS - 1) * GROUP_X * RUN, 0);
  if (past_tile(start)) {
    return;
  }
  for (var block = 0; block < STEPS; block++) {
    let at = start + vec2i(block * GROUP_X * RUN, 0);
    var pixels: dst_Run;
    for (var i = 0; i < RUN; i++) {
      pixels[i] = interpolate(source_position(at + vec2i(i, 0)));
    }
    store(at, pixels);
  }
}
