// The pixel near the centre of mass, from the digits of three float totals: mass, and its moments in x and y.
fn map(at: vec2i) -> dst_Pixel {
  let digits = sums_size().x / 3;
  var total = vec3f();
  for (var lane = 0; lane < 3; lane++) {
    for (var place = 0; place < digits - 3; place++) {
      let words = sums_at(vec2i(lane * digits + place, 0));
      let digit = f32(words.x) + f32(words.y + i32(words.x < 0)) * 0x1p32f;
      total[lane] += digit * exp2(f32(16 * place - 149));
    }
  }
  return dst_saturate(vec4f(select(vec2f(), total.yz / total.x, total.x > 0), 0, 0));
}
