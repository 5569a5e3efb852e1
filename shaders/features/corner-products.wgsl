fn map(dx: dx_Pixel, dy: dy_Pixel, at: vec2i) -> dst_Pixel {
  let gradient = vec2f(f32(dx.x), f32(dy.x)) * params.scale;
  return vec4f(gradient.xxy * gradient.xyy, 0);
}
