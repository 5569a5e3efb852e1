// Finds the local maxima above the quality level, away from the edge. They fall into bins, the strongest first.
// `found` gets each bin's count or, with LIST, a count and then the position and strength of those in `params.bins`.
#include "../lib/row.wgsl"

override LIST: bool;

fn record(at: vec2i, strength: f32, best: f32) {
  // A float's bits rise with its logarithm: this makes 64 bins an octave.
  let bin = min((bitcast<u32>(best) - bitcast<u32>(strength)) >> 17, BINS - 1);
  if (!LIST) {
    atomicAdd(&found[bin], 1);
  } else if (bin >= params.bins.x && bin < params.bins.y) {
    let slot = 2 * atomicAdd(&found[0], 1) + 2;
    atomicStore(&found[slot], u32(at.y * src_size().x + at.x));
    atomicStore(&found[slot + 1], bitcast<u32>(strength));
  }
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  let best = extent_at(vec2i(1, 0)).x;
  var upper: vec4f;
  var middle: vec4f;
  var centre: vec4f;
  for (var y = -2; y < ROWS; y++) {
    let row = load_row(at + vec2i(0, y + 1));
    let own = bitcast<vec4f>(vec4(row[1][0], row[1][1], row[1][2], row[1][3]));
    let lower = max(own, max(vec4(bitcast<f32>(row[0][3]), own.xyz), vec4(own.yzw, bitcast<f32>(row[2][0]))));
    let peak = (centre >= max(middle, max(upper, lower))) & (centre > vec4(max(best * params.quality, 0)));
    for (var i = 0; i < RUN; i++) {
      let place = at + vec2i(i, y);
      if (peak[i] && y >= 0 && all(place > vec2i()) && all(place < min(tile_end(), src_size() - 1)) && mask_at(place).x != 0) {
        record(place, centre[i], best);
      }
    }
    upper = middle;
    middle = lower;
    centre = own;
  }
}
