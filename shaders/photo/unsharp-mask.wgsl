fn map(src: src_Pixel, blurred: blurred_Pixel, at: vec2i) -> dst_Pixel {
  let color = vec4f(src);
  let detail = color - blurred;
  let unchanged = params.amount == 0 || (src_ALPHA && color.a == 0);
  let sharpened = dst_saturate(color + params.amount * detail);
  return select(sharpened, src, (abs(detail) < vec4f(params.threshold)) | vec4(unchanged));
}
