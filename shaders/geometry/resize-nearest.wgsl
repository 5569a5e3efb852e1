fn map(at: vec2i) -> dst_Pixel {
  return src_at(vec2i(i32(columns[at.x].x), i32(rows[at.y].x)));
}
