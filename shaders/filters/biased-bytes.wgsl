// Each byte plus 32768, as a float. Writing it into a mantissa is faster than converting it, and the bias
// drops out of differences.
fn biased(bytes: vec4i) -> vec4f {
  return bitcast<vec4f>((bytes << vec4u(8)) | vec4i(0x47000000));
}
