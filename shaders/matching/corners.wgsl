// Lists the peaks of the FAST score, at most one for each square cell: its position, then its Harris response.
#include "levels.wgsl"

override MASKED: bool;

const HARRIS_K = 0.04;
const HARRIS_REACH = 3;
// Takes a sum of Sobel's gradients to the units of OpenCV's response.
const GRADIENT_UNIT = 1.0 / (4 * (2 * HARRIS_REACH + 1) * 255);

// Of equal neighbours, the first is the peak.
fn is_peak(at: vec2i, own: i32) -> bool {
  var rival = 0;
  for (var i = 0; i < 4; i++) {
    let earlier = vec2i(i % 3, i / 3) - 1;
    rival = max(rival, max(scores_at(at + earlier).x + 1, scores_at(at - earlier).x));
  }
  return own >= rival;
}

fn is_allowed(at: vec2i, level: Level) -> bool {
  let place = at - vec2i(0, level.top);
  if (any(place < vec2i(params.margin)) || any(place >= level.size - params.margin)) {
    return false;
  }
  return !MASKED || mask_at(vec2i(round(place_in(mask_size(), level, at)))).x != 0;
}

fn column(at: vec2i) -> vec3i {
  return vec3i(src_at(at - vec2i(0, 1)).x, src_at(at).x, src_at(at + vec2i(0, 1)).x);
}

fn harris(at: vec2i) -> f32 {
  var products = vec3i();
  for (var y = -HARRIS_REACH; y <= HARRIS_REACH; y++) {
    var left = column(at + vec2i(-HARRIS_REACH - 1, y));
    var middle = column(at + vec2i(-HARRIS_REACH, y));
    for (var x = -HARRIS_REACH; x <= HARRIS_REACH; x++) {
      let right = column(at + vec2i(x + 1, y));
      let gradient = vec2i(dot(right - left, vec3i(1, 2, 1)), dot(left + 2 * middle + right, vec3i(-1, 0, 1)));
      products += gradient.xyx * gradient.xyy;
      left = middle;
      middle = right;
    }
  }
  let m = vec3f(products) * (GRADIENT_UNIT * GRADIENT_UNIT);
  return m.x * m.y - m.z * m.z - HARRIS_K * (m.x + m.y) * (m.x + m.y);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  // A cell belongs to the tile that holds its first pixel.
  let start = ((tile_start() + params.cell - 1) / params.cell + vec2i(id.xy)) * params.cell;
  if (past_tile(start)) {
    return;
  }
  let end = min(start + params.cell, src_size());
  var best = 0;
  var corner = vec2i();
  for (var y = start.y; y < end.y; y++) {
    for (var x = start.x; x < end.x; x++) {
      let at = vec2i(x, y);
      let score = scores_at(at).x;
      if (score > best && is_peak(at, score) && is_allowed(at, level_at(y))) {
        best = score;
        corner = at;
      }
    }
  }
  if (best == 0) {
    return;
  }
  let response = harris(corner);
  if (response > 0) {
    let index = list_reserve(1);
    list_set(index, 0, u32(corner.y * src_size().x + corner.x));
    list_set(index, 1, bitcast<u32>(response));
  }
}
