#include "separable-taps.wgsl"

// Filters across, for any number of taps. Each run of four that is loaded feeds all four outputs.

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var sums: array<vec4f, RUN>;
  var earlier = taps[0];
  for (var run = 0; run < params.runs; run++) {
    let values = src_sample_run(at + params.start + vec2i(run * RUN, 0));
    let later = taps[run + 1];
    let weights = array(earlier.y, earlier.z, earlier.w, later.x, later.y, later.z, later.w);
    for (var x = 0; x < RUN; x++) {
      let value = weighed(values[x]);
      for (var i = 0; i < RUN; i++) {
        sums[i] = add_tap(sums[i], weights[3 + x - i], value);
      }
    }
    earlier = later;
  }
  var pixels: dst_Run;
  for (var i = 0; i < RUN; i++) {
    pixels[i] = dst_saturate(sums[i]);
  }
  store(at, pixels);
}
