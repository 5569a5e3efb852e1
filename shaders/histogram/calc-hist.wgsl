// Stores the bins as pixels.
@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  var counts: dst_Pixel;
  for (var channel = 0; channel < dst_CHANNELS; channel++) {
    counts[channel] = bins[at.x * dst_CHANNELS + channel];
  }
  store(at, dst_Run(counts));
}
