// Each row of the result comes from one slice of the volume, whose slices lie one below another.
fn map(at: vec2i) -> dst_Pixel {
  return src_at(params.start + at.x * params.across + vec2i(0, at.y * params.height));
}
