// Fills `heights`. A thread owns the pixels of four neighbouring words of `zeros`.
#include "distance.wgsl"

// A row so far from every image that no real zero is further.
const NO_ROW = 1 << 20;

fn zeros_of(quad: i32, band: i32) -> vec4u {
  let run = zeros_run(vec2i(4 * quad, band));
  return bitcast<vec4u>(vec4i(run[0].x, run[1].x, run[2].x, run[3].x));
}

// The row of each column's nearest zero beyond a band: upwards if `direction` is -1, and downwards if it is 1.
fn zero_beyond(quad: i32, start: i32, direction: i32) -> vec4i {
  var rows = vec4i(direction * NO_ROW);
  var wanted = columns_of(quad) < vec4i(zeros_size().x);
  for (var band = start + direction; any(wanted) && zeros_inside(vec2i(0, band)); band += direction) {
    let bits = zeros_of(quad, band);
    let found = wanted & (bits != vec4u());
    let nearest = select(firstTrailingBit(bits), firstLeadingBit(bits), direction < 0);
    rows = select(rows, 32 * band + vec4i(nearest), found);
    wanted &= !found;
  }
  return rows;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let quad = i32(id.x);
  let band = tile_start().y / 32 + i32(id.y);
  if (quad >= params.row_quads) {
    return;
  }
  let bits = zeros_of(quad, band);
  let above = zero_beyond(quad, band, -1);
  let below = zero_beyond(quad, band, 1);
  let inside = columns_of(quad) < vec4i(zeros_size().x);
  for (var y = max(32 * band, tile_start().y); y < min(32 * band + 32, tile_end().y); y++) {
    let earlier = bits << vec4u(u32(31 - (y & 31)));
    let later = bits >> vec4u(u32(y & 31));
    let up = select(vec4u(y - above), countLeadingZeros(earlier), earlier != vec4u());
    let down = select(vec4u(below - y), countTrailingZeros(later), later != vec4u());
    let height = min(up, down);
    heights[quad_index(quad, y)] = select(vec4u(FAR), height * height, inside & (height <= vec4u(0xffff)));
  }
}
