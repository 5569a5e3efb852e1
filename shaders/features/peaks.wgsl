// Lists the local maxima above the quality level, away from the edge: each one's position, then its strength.
#include "../lib/row.wgsl"

// A bit for each of the thread's pixels that is a peak, row after row.
fn peaks_at(at: vec2i) -> u32 {
  let least = max(extent_at(vec2i(1, 0)).x * params.quality, 0);
  var peaks = 0u;
  var upper: vec4f;
  var middle: vec4f;
  var centre: vec4f;
  for (var y = -2; y < ROWS; y++) {
    let row = load_row(at + vec2i(0, y + 1));
    let own = bitcast<vec4f>(vec4(row[1][0], row[1][1], row[1][2], row[1][3]));
    let lower = max(own, max(vec4(bitcast<f32>(row[0][3]), own.xyz), vec4(own.yzw, bitcast<f32>(row[2][0]))));
    let peak = (centre >= max(middle, max(upper, lower))) & (centre > vec4(least));
    for (var i = 0; i < RUN; i++) {
      let place = at + vec2i(i, y);
      if (peak[i] && y >= 0 && all(place > vec2i()) && all(place < min(tile_end(), src_size() - 1)) && mask_at(place).x != 0) {
        peaks |= 1u << u32(y * RUN + i);
      }
    }
    upper = middle;
    middle = lower;
    centre = own;
  }
  return peaks;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var peaks = peaks_at(at);
  if (peaks == 0) {
    return;
  }
  for (var index = list_reserve(countOneBits(peaks)); peaks != 0; index++) {
    let bit = i32(firstTrailingBit(peaks));
    let place = at + vec2i(bit % RUN, bit / RUN);
    list_set(index, 0, u32(place.y * src_size().x + place.x));
    list_set(index, 1, bitcast<u32>(src_at(place).x));
    peaks &= peaks - 1;
  }
}
