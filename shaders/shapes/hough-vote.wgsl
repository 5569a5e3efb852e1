// A workgroup casts the votes of one square block of the packed mask at one angle. They fall close together, so it
// counts them in its own memory first.

const BLOCK_WORDS;
const BLOCK_SIDE = 32 * BLOCK_WORDS;
// Holds all of a block's votes unless `rho` is far below a pixel.
const WINDOW = 4 * BLOCK_SIDE;

var<workgroup> near_votes: array<atomic<u32>, WINDOW>;

// OpenCV rounds both products before it adds them. A fused multiply-add would move some votes.
fn distance_of(at: vec2i, normal: vec2f) -> i32 {
  let products = rounded_here(vec4f(vec2f(at) * normal, 0, 0));
  return i32(round(products.x + products.y));
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let thread = i32(id.x % GROUP_X);
  let group = i32(thread_index(id) / GROUP_X);
  let angle = group % params.angles;
  let block = group / params.angles;
  let corner = vec2i(block % params.blocks_across, block / params.blocks_across) * BLOCK_SIDE;
  let normal = vec2f(normals[2 * angle], normals[2 * angle + 1]);
  let window_start = distance_of(corner + BLOCK_SIDE / 2, normal) - WINDOW / 2;
  let window_cell = (angle + 1) * params.row_cells + params.origin_cell + window_start;

  for (var turn = 0; turn < BLOCK_WORDS * BLOCK_SIDE / GROUP_X; turn++) {
    let index = turn * GROUP_X + thread;
    let word = vec2i(corner.x / 32 + index % BLOCK_WORDS, corner.y + index / BLOCK_WORDS);
    let bits = select(0, bitcast<u32>(src_at(word).x), src_inside(word));
    for (var rest = bits; rest != 0; rest &= rest - 1) {
      let place = distance_of(vec2i(word.x * 32 + i32(firstTrailingBit(rest)), word.y), normal) - window_start;
      if (u32(place) < WINDOW) {
        atomicAdd(&near_votes[place], 1);
      } else {
        atomicAdd(&votes[window_cell + place], 1);
      }
    }
  }
  workgroupBarrier();

  for (var turn = 0; turn < WINDOW / GROUP_X; turn++) {
    let place = turn * GROUP_X + thread;
    let count = atomicLoad(&near_votes[place]);
    if (count != 0) {
      atomicAdd(&votes[window_cell + place], count);
    }
  }
}
