fn value_of(key: vec4u) -> dst_Pixel {
  if (!dst_FLOAT) {
    return bitcast<dst_Pixel>(key ^ vec4u(0x80000000u));
  }
  // Where nothing was seen, this gives the infinities in place of NaN.
  let bounded = clamp(key, vec4u(0x007fffffu), vec4u(0xff800000u));
  return bitcast<dst_Pixel>(select(~bounded, bounded ^ vec4u(0x80000000u), bounded >= vec4u(0x80000000u)));
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  var run: dst_Run;
  run[0] = value_of(select(~keys[0], keys[1], at.x > 0));
  run[1] = value_of(keys[1]);
  store(at, run);
}
