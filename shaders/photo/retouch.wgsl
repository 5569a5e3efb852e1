// The map of a photo op. The file that includes this one defines `retouch`, on colours with white at 1.
fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  if (params.neutral != 0) {
    return src;
  }
  let stored = vec4f(src);
  let color = select(stored.rgb, stored.rrr, src_CHANNELS == 1) * (1 / f32(src_WHITE));
  return dst_saturate(vec4f(retouch(color, at) * src_WHITE, stored.a));
}

fn lowest(color: vec3f) -> f32 {
  return min(min(color.r, color.g), color.b);
}

fn highest(color: vec3f) -> f32 {
  return max(max(color.r, color.g), color.b);
}
