// `src` has a border of REACH + PATCH pixels added. For each shift, a thread sums the differences down its own column
// of patches, and its neighbours' sums complete them. So a workgroup's last 2 × PATCH threads only help.

// The radii of the search window and of a patch.
const REACH;
const PATCH;
const SIDE = 2 * REACH + 1;
const TALL = ROWS + 2 * PATCH;
const FOURS = ROWS / 4;
// The channels that make patches differ.
const COUNTED = vec4f(1, f32(src_CHANNELS > 1), f32(src_CHANNELS > 2), f32(src_CHANNELS > 3 && !src_ALPHA));
// OpenCV drops weights below this.
const LEAST_WEIGHT = 0.001;

// Shifts take turns at the two halves, which saves a barrier.
var<workgroup> columns: array<array<vec4f, GROUP_X + 2 * PATCH>, 2 * FOURS>;

// A picture's colour counts by its alpha, so what is hidden cannot make two patches differ.
fn compared(at: vec2i) -> vec4f {
  let pixel = vec4f(src_at(at));
  let alpha = select(1, pixel.a * (1 / src_WHITE), src_TRANSLUCENT);
  return select(pixel, vec4f(pixel.rgb * alpha, alpha), src_ALPHA);
}

fn weights_of(distances: vec4f) -> vec4f {
  let binned = select(distances, floor(distances * params.per_bin) * params.bin, src_DEPTH == 0);
  let likeness = exp2(-binned * params.decay);
  return select(vec4f(), likeness, likeness >= vec4f(LEAST_WEIGHT));
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  let thread = i32(index);
  let at = tile_start() + vec2i(group.xy) * vec2i(GROUP_X - 2 * PATCH, ROWS) + vec2i(thread, 0);
  let top = vec2i(min(at.x, tile_end().x - 1 + 2 * PATCH), at.y) + REACH;
  let centre = vec2i(min(at.x, tile_end().x - 1), at.y) + REACH + PATCH;
  var own = array<vec4f, TALL>();
  for (var y = 0; y < TALL; y++) {
    own[y] = compared(top + vec2i(0, y));
  }
  var sums = array<vec4f, ROWS>();
  var totals = array<vec4f, FOURS>();
  // The shifted column of patches, and their centres. The next shift is one row down, so it loads one pixel of each.
  var theirs = array<vec4f, TALL>();
  var centres = array<vec4f, ROWS>();
  for (var turn = 0; turn < SIDE * SIDE; turn++) {
    let shift = vec2i(turn / SIDE, turn % SIDE) - REACH;
    if (shift.y == -REACH) {
      #unroll 20
      for (var y = 1; y < TALL; y++) {
        theirs[y] = compared(top + shift + vec2i(0, y - 1));
      }
      #unroll 8
      for (var y = 1; y < ROWS; y++) {
        centres[y] = compared(centre + shift + vec2i(0, y - 1));
      }
    }
    #unroll 20
    for (var y = 1; y < TALL; y++) {
      theirs[y - 1] = theirs[y];
    }
    #unroll 8
    for (var y = 1; y < ROWS; y++) {
      centres[y - 1] = centres[y];
    }
    theirs[TALL - 1] = compared(top + shift + vec2i(0, TALL - 1));
    centres[ROWS - 1] = compared(centre + shift + vec2i(0, ROWS - 1));
    let half = (turn & 1) * FOURS;
    var squares = array<f32, TALL>();
    #unroll 20
    for (var y = 0; y < TALL; y++) {
      let difference = (own[y] - theirs[y]) * COUNTED;
      squares[y] = dot(difference, difference);
    }
    #unroll 2
    for (var four = 0; four < FOURS; four++) {
      var down = vec4f();
      for (var tap = 0; tap < 2 * PATCH + 1; tap++) {
        let y = 4 * four + tap;
        down += vec4f(squares[y], squares[y + 1], squares[y + 2], squares[y + 3]);
      }
      columns[half + four][thread] = down;
    }
    workgroupBarrier();
    #unroll 2
    for (var four = 0; four < FOURS; four++) {
      var distances = vec4f();
      for (var x = 0; x < 2 * PATCH + 1; x++) {
        distances += columns[half + four][thread + x];
      }
      let weights = weights_of(distances);
      totals[four] += weights;
      for (var i = 0; i < 4; i++) {
        sums[4 * four + i] += weights[i] * centres[4 * four + i];
      }
    }
  }
  if (thread < GROUP_X - 2 * PATCH) {
    #unroll 8
    for (var y = 0; y < ROWS; y++) {
      store(at + vec2i(0, y), dst_Run(sums[y] / max(select(totals[y / 4][y % 4], sums[y].a, src_ALPHA), 1e-30)));
    }
  }
}
