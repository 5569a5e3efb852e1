#include "biased-bytes.wgsl"

// Follows each pixel to its mode, and stores the colour and the position that it reached.

// The weighted sums of the pixels in a window whose colour is near enough.
struct Sums {
  // Measured from the window's corner, so that its size is bounded wherever the window lies.
  position: vec2i,
  color_change: vec3i,
  weight: i32,
}

// A row of 129 pixels sums to less than 2^24, which floats hold exactly, and 129 rows to less than 2^31.
fn sum_window(first: vec2i, last: vec2i, color: vec3i) -> Sums {
  let centre = biased(vec4i(color, 0)).rgb;
  var sums = Sums();
  for (var y = first.y; y <= last.y; y++) {
    var changes = vec3f();
    var weights = 0f;
    var columns = 0f;
    var column = 0f;
    for (var x = first.x; x <= last.x; x++) {
      let pixel = src_at(vec2i(x, y));
      let change = biased(pixel).rgb - centre;
      let weight = select(0, select(1, f32(pixel.a), src_TRANSLUCENT), dot(change, change) <= params.range_squared);
      changes += weight * change;
      weights += weight;
      columns += weight * column;
      column += 1;
    }
    sums.position += vec2i(i32(columns), i32(weights) * (y - first.y));
    sums.color_change += vec3i(changes);
    sums.weight += i32(weights);
  }
  return sums;
}

fn mode_of(at: vec2i) -> ResultPixels {
  let start = src_at(at);
  var position = at;
  var color = start.rgb;
  for (var iteration = 0; iteration < params.iterations; iteration++) {
    let first = max(position - params.radius, vec2i());
    let sums = sum_window(first, min(position + params.radius, src_size() - 1), color);
    if (sums.weight == 0) {
      break;
    }
    let moved = first + sums.position / sums.weight - position;
    let change = (color * sums.weight + sums.color_change) / sums.weight - color;
    position += moved;
    color += change;
    let travelled = abs(moved.x) + abs(moved.y);
    if (travelled == 0 || travelled + dot(change, change) <= params.epsilon) {
      break;
    }
  }
  return ResultPixels(vec4i(color, start.a), vec4i(position, 0, 0));
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var results = Results();
  for (var i = 0; i < RUN && at.x + i < tile_end().x; i++) {
    let mode = mode_of(at + vec2i(i, 0));
    results.color[i] = mode.color;
    results.position[i] = mode.position;
  }
  store(at, results);
}
