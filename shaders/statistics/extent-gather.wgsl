// Each value becomes a u32 key that sorts as it does. Minima are kept as the maxima of inverted keys, so
// that zeroed memory means "nothing seen yet". The including file defines `counts`.

var<workgroup> group_keys: array<atomic<u32>, 8>;

fn keys_of(bits: vec4u) -> vec4u {
  return select(bits ^ vec4u(0x80000000u), ~bits, vec4<bool>(src_FLOAT) & (bits >= vec4u(0x80000000u)));
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let origin = run_origin(id);
  var low = vec4u();
  var high = vec4u();
  for (var at = origin; at.y < origin.y + ROWS && !past_tile(at); at.y++) {
    let pixels = src_run(at);
    let counted = counts(at);
    for (var i = 0; i < RUN; i++) {
      let bits = bitcast<vec4u>(pixels[i]);
      let number = vec4<bool>(!src_FLOAT) | ((bits & vec4u(0x7fffffffu)) <= vec4u(params.largest_bits));
      let wanted = number & vec4<bool>(counted[i] && at.x + i < tile_end().x);
      let key = keys_of(bits);
      low = max(low, select(vec4u(), ~key, wanted));
      high = max(high, select(vec4u(), key, wanted));
    }
  }
  for (var channel = 0; channel < src_CHANNELS; channel++) {
    atomicMax(&group_keys[channel], low[channel]);
    atomicMax(&group_keys[channel + 4], high[channel]);
  }
  workgroupBarrier();
  if (thread < 8) {
    atomicMax(&keys[thread], atomicLoad(&group_keys[thread]));
  }
}
