#include "../lib/row.wgsl"
#include "corner-response.wgsl"

// The side of the block that products are summed over.
const BLOCK;

// A 3 x 3 aperture and a block up to 3 in one pass: a thread walks down its columns, with the unfinished
// gradients and block sums in registers.

const BEFORE = BLOCK / 2;
const COLUMNS = RUN + BLOCK - 1;

// The border applies to the gradients' products as it does to the pixels. A gradient of mirrored pixels is
// the mirrored gradient but for the sign of one component; past a constant border it must count for nothing.
fn border_factor(position: i32, size: i32) -> vec2f {
  const MIRRORED = select(vec2f(-1, 1), vec2f(), src_BORDER == BORDER_CONSTANT);
  return select(MIRRORED, vec2f(1), src_BORDER == BORDER_WRAP || u32(position) < u32(size));
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  let side = params.smoothing.x;
  let centre = params.smoothing.y;
  // Each column's difference and smoothed value, two rows up and one row up.
  var upper: array<vec2f, COLUMNS>;
  var middle: array<vec2f, COLUMNS>;
  var sums: array<array<vec3f, RUN>, BLOCK>;
  for (var y = -1 - BLOCK; y < ROWS; y++) {
    let gradient_y = at.y + y + BLOCK - 1 - BEFORE;
    let row = load_row(vec2i(at.x, gradient_y + 1));
    var runs = array(src_unpack(row[0]), src_unpack(row[1]), src_unpack(row[2]));
    var values = array<f32, COLUMNS + 2>();
    for (var x = 0; x < COLUMNS + 2; x++) {
      let place = x + RUN - BEFORE - 1;
      values[x] = f32(runs[place / RUN][place % RUN].x);
    }
    let row_factor = border_factor(gradient_y, src_size().y);
    var products = array<vec3f, COLUMNS>();
    for (var x = 0; x < COLUMNS; x++) {
      let lower = vec2f(values[x + 2] - values[x], side * (values[x] + values[x + 2]) + centre * values[x + 1]);
      let raw = vec2f(side * (upper[x].x + lower.x) + centre * middle[x].x, lower.y - upper[x].y);
      let gradient = raw * row_factor * border_factor(at.x + x - BEFORE, src_size().x);
      products[x] = gradient.xxy * gradient.xyy;
      upper[x] = middle[x];
      middle[x] = lower;
    }
    var pixels = dst_Run();
    for (var i = 0; i < RUN; i++) {
      var across = products[i];
      for (var x = 1; x < BLOCK; x++) {
        across += products[i + x];
      }
      for (var k = 0; k < BLOCK - 1; k++) {
        sums[k][i] = sums[k + 1][i] + across;
      }
      sums[BLOCK - 1][i] = across;
      pixels[i] = response(sums[0][i] * (params.scale * params.scale));
    }
    if (y >= 0) {
      store(at + vec2i(0, y), pixels);
    }
  }
}
