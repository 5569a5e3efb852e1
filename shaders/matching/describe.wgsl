// A workgroup for each corner in the tile lists its position, its response, the way that it points and its 256 bits.

// How far the window reaches from the corner.
const REACH;
const SIDE = 2 * REACH + 1;
const BLUR_REACH = 3;
const SOFT_SIDE = SIDE - 2 * BLUR_REACH;
// The angle points to the centroid of a disc of this radius.
const DISC = 15;
const WORDS = 8;

var<workgroup> window: array<f32, SIDE * SIDE>;
var<workgroup> blurred_down: array<f32, SIDE * SOFT_SIDE>;
var<workgroup> moments: array<atomic<i32>, 2>;
var<workgroup> bits: array<atomic<u32>, WORDS>;

// A Gaussian of sigma 2. Whole numbers keep the sums exact, so that flat areas compare as equal.
fn blur_weight(tap: i32) -> f32 {
  return vec4f(14, 12, 8, 5)[abs(tap - BLUR_REACH)];
}

fn load_window(corner: vec2i, thread: i32) {
  var moment = vec2i();
  for (var i = thread; i < SIDE * SIDE; i += GROUP_X) {
    let offset = vec2i(i % SIDE, i / SIDE) - REACH;
    let value = src_at(corner + offset).x;
    window[i] = f32(value);
    moment += offset * select(0, value, dot(offset, offset) <= DISC * (DISC + 1));
  }
  atomicAdd(&moments[0], moment.x);
  atomicAdd(&moments[1], moment.y);
}

// Leaves the blurred middle of the window at its top left.
fn blur_window(thread: i32) {
  for (var i = thread; i < SIDE * SOFT_SIDE; i += GROUP_X) {
    var sum = 0.0;
    for (var tap = 0; tap <= 2 * BLUR_REACH; tap++) {
      sum += blur_weight(tap) * window[i + tap * SIDE];
    }
    blurred_down[i] = sum;
  }
  workgroupBarrier();
  for (var i = thread; i < SIDE * SOFT_SIDE - 2 * BLUR_REACH; i += GROUP_X) {
    var sum = 0.0;
    for (var tap = 0; tap <= 2 * BLUR_REACH; tap++) {
      sum += blur_weight(tap) * blurred_down[i + tap];
    }
    window[i] = sum;
  }
}

fn between(a: f32, b: f32, share: f32) -> f32 {
  return a + (b - a) * share;
}

fn blurred_at(offset: vec2f) -> f32 {
  let place = offset + (REACH - BLUR_REACH);
  let share = fract(place);
  let i = i32(place.y) * SIDE + i32(place.x);
  let upper = between(window[i], window[i + 1], share.x);
  return between(upper, between(window[i + SIDE], window[i + SIDE + 1], share.x), share.y);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let index = thread_index(group * vec3u(GROUP_X, 1, 1)) / GROUP_X;
  let position = corners_item(index, 0);
  let corner = vec2i(i32(position) % src_size().x, i32(position) / src_size().x);
  if (index >= corners_count() || any(corner < tile_start()) || past_tile(corner)) {
    return;
  }
  load_window(corner, i32(thread));
  workgroupBarrier();
  blur_window(i32(thread));
  workgroupBarrier();

  let moment = vec2f(vec2i(atomicLoad(&moments[0]), atomicLoad(&moments[1])));
  let heading = normalize(select(moment, vec2f(1, 0), all(moment == vec2f())));
  let turn = mat2x2f(heading, vec2f(-heading.y, heading.x));
  for (var bit = thread; bit < 32 * WORDS; bit += GROUP_X) {
    if (blurred_at(turn * pairs[bit].xy) < blurred_at(turn * pairs[bit].zw)) {
      atomicOr(&bits[bit / 32], 1u << (bit % 32));
    }
  }
  workgroupBarrier();

  if (thread == 0) {
    let place = list_reserve(1);
    list_set(place, 0, position);
    list_set(place, 1, corners_item(index, 1));
    list_set(place, 2, bitcast<u32>(moment.x));
    list_set(place, 3, bitcast<u32>(moment.y));
    for (var word = 0u; word < WORDS; word++) {
      list_set(place, 4 + word, atomicLoad(&bits[word]));
    }
  }
}
