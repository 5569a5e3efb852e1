#include "./match-row-index.wgsl"
#include "./match-slide.wgsl"

// The channels that are compared.
override COLORS: i32;

// For each row of each window: a level near its mean, and the sums of its values and their squares from that
// level. Running sums would be quicker, but would carry the rounding of an edge into the flat area beside it.
@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (any(at >= tile_end() + vec2i(0, params.size.y - 1))) {
    return;
  }
  for (var channel = 0; channel < COLORS; channel++) {
    let level = row_means(at, channel);
    var values = start_row(at, channel);
    var sum = vec4f();
    var squares = vec4f();
    for (var x = 0; x < params.size.x; x++) {
      values = slide(values, at, x, channel);
      let value = rounded_here(values - level);
      sum += value;
      squares += value * value;
    }
    row_sums[row_index(at, channel)] = mat3x4f(level, sum, squares);
  }
}
