// Half the distance between two values, so that it overflows neither i32 nor f32.
fn half_gap(high: src_Pixel, low: src_Pixel) -> vec4f {
  if (src_DEPTH == 4) {
    return vec4f(bitcast<vec4u>(high - low)) * 0.5;
  }
  return vec4f(high) * 0.5 - vec4f(low) * 0.5;
}

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  var low = extent_at(vec2i());
  var high = extent_at(vec2i(1, 0));
  for (var channel = 1; channel < src_CHANNELS - i32(src_ALPHA); channel++) {
    low.x = min(low.x, low[channel]);
    high.x = max(high.x, high[channel]);
  }
  let range = params.range;
  let gain = select(0, (range.y - range.x) / half_gap(high, low).x, low.x < high.x);
  let value = rounded_here(half_gap(src, low.xxxx) * gain) + range.x;
  return dst_saturate(select(value, range.yyyy, (src == high.xxxx) & vec4(low.x < high.x)));
}
