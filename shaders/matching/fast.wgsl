// The FAST score: by how much nine neighbours in a row, of the sixteen in a ring, are all brighter or all darker than
// the pixel. It is 0 unless that exceeds the threshold.

// A place on the ring and its three quarter turns.
fn turns(at: vec2i, offset: vec2i) -> vec4i {
  let across = vec2i(-offset.y, offset.x);
  return vec4i(src_at(at + offset).x, src_at(at + across).x, src_at(at - offset).x, src_at(at - across).x) - src_at(at).x;
}

// The greatest, over all arcs of nine, of the arc's least value. Moving a lane on moves four places round the ring.
fn best_arc(a: vec4i, b: vec4i, c: vec4i, d: vec4i) -> i32 {
  let ab = min(a, b);
  let cd = min(c, d);
  let four = min(ab, cd);
  let from_a = min(four, a.zwxy);
  let from_b = min(min(b, cd), ab.zwxy);
  let from_c = min(cd, min(ab, c).zwxy);
  let from_d = min(d, four.zwxy);
  let best = min(four.yzwx, max(max(from_a, from_b), max(from_c, from_d)));
  return max(max(best.x, best.y), max(best.z, best.w));
}

fn map(at: vec2i) -> dst_Pixel {
  if (any(at < vec2i(3)) || any(at >= src_size() - 3)) {
    return dst_Pixel();
  }
  let a = turns(at, vec2i(3, 0));
  // Every arc holds two of these that are a quarter turn apart.
  if (all(min(abs(a), abs(a.yzwx)) <= vec4i(params.threshold))) {
    return dst_Pixel();
  }
  let b = turns(at, vec2i(3, 1));
  let c = turns(at, vec2i(2, 2));
  let d = turns(at, vec2i(1, 3));
  let score = max(best_arc(a, b, c, d), best_arc(-a, -b, -c, -d));
  return dst_Pixel(select(0, score, score > params.threshold));
}
