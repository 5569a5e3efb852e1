// The grey level of a u8 pixel, with OpenCV's weights.
fn luma(pixel: vec4i, channels: i32) -> i32 {
  if (channels < 3) {
    return pixel.r;
  }
  return (dot(pixel.rgb, vec3i(9798, 19235, 3735)) + (1 << 14)) >> 15;
}

// The pixel with its luma moved to `level`. Clipping a channel would turn the hue, so a colour that leaves the
// range fades towards grey until it fits. A fourth channel is unchanged.
fn with_luma(pixel: vec4i, channels: i32, level: i32) -> vec4i {
  if (channels < 3) {
    return vec4i(level, pixel.gba);
  }
  let chroma = vec3f(pixel.rgb - luma(pixel, channels));
  let reach = vec2f(max(max(chroma.r, chroma.g), chroma.b), -min(min(chroma.r, chroma.g), chroma.b));
  let room = vec2f(vec2i(255 - level, level));
  let fits = select(vec2f(1), room / max(reach, vec2f(1)), reach > room);
  return vec4i(level + vec3i(round(chroma * min(fits.x, fits.y))), pixel.a);
}
