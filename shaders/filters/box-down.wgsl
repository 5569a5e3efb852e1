#include "box-finish.wgsl"

// Running sums down the row sums of a large window. The largest, 255 x 4095 x 4095, just fits a u32.

// OpenCV divides in doubles past 2^23 pixels. The nearest multiple of the area survives a division in f32.
fn settled(sum: vec4u) -> vec4u {
  let area = params.area;
  return select(sum, (sum + area / 2) / area * area, NORMALIZE && !dst_FLOAT && area > 0x800000);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  var sums = array<vec4u, RUN>();
  for (var y = 1 - params.height; y < ROWS && !past_tile(at + vec2i(0, max(y, 0))); y++) {
    let top = at + vec2i(0, y - params.height / 2);
    let entering = src_sample_run(top + vec2i(0, params.height - 1));
    for (var i = 0; i < RUN; i++) {
      sums[i] += vec4u(entering[i]);
    }
    if (y >= 0) {
      let leaving = src_sample_run(top);
      var pixels = dst_Run();
      for (var i = 0; i < RUN; i++) {
        pixels[i] = finish(settled(sums[i]));
        sums[i] -= vec4u(leaving[i]);
      }
      store(at + vec2i(0, y), pixels);
    }
  }
}
