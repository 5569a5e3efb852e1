// A word has a bit for each of 32 pixels across, the first in its lowest. Those past the edge are 0.
fn map(at: vec2i) -> dst_Pixel {
  let left = at.x * 32;
  let count = clamp(src_size().x - left, 0, 32);
  var bits = 0u;
  for (var part = 0; part < 32 / RUN; part++) {
    let run = src_run(vec2i(left + part * RUN, at.y));
    for (var i = 0; i < RUN; i++) {
      bits |= u32(run[i].x != 0) << u32(part * RUN + i);
    }
  }
  return dst_Pixel(bitcast<i32>(extractBits(bits, 0, u32(count))), 0, 0, 0);
}
