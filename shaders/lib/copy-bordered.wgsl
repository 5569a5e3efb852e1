// Copies with the input's border applied. The source lies `params.origin` into the result.
fn map(at: vec2i) -> dst_Pixel {
  return src_sample(at - params.origin);
}
