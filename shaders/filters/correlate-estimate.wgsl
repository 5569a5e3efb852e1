#include "../spectra/blocks-read.wgsl"
#include "../spectra/unsure.wgsl"

// Colour counts in proportion to its alpha.
override WEIGH_ALPHA: bool;

// Dividing by a small alpha magnifies the error. Below this share of white, that is too much for floats.
const LEAST_FLOAT_ALPHA = 0.125;

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var sum = vec4f();
  var error = vec4f();
  #unroll 4
  for (var channel = 0; channel < 4; channel++) {
    if (channel < params.channels) {
      let estimate = correlation_at(at, channel, params.norm);
      sum[channel] = estimate.value;
      error[channel] = estimate.error;
    }
  }
  var is_sure = is_finite(error) & (error <= vec4f(params.most_error)) & (abs(sum) >= params.least_signal * error);
  if (WEIGH_ALPHA) {
    let alpha = sum.a / src_WHITE;
    let least_alpha = select((error + error.a) / params.most_error, vec4f(LEAST_FLOAT_ALPHA), src_FLOAT);
    is_sure &= (vec4f(alpha) > least_alpha) & is_finite(error.aaaa);
  }
  store(at, dst_Run(select(vec4f(UNSURE), sum, is_sure)));
}
