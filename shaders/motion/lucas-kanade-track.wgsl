// A workgroup follows one point from the coarsest level to the finest, and stores x, y, whether it was found, and
// its error. Windows are interpolated in OpenCV's fixed point, so that both take the same steps.
#include "lucas-kanade-pyramid.wgsl"

const WIDTH;
const HEIGHT;

const WINDOW = vec2f(WIDTH, HEIGHT);
const AREA = WIDTH * HEIGHT;
const TURNS = (AREA + GROUP_X - 1) / GROUP_X;

const WEIGHT_BITS = 14u;
const WHOLE_WEIGHT = 1i << WEIGHT_BITS;
// Greys keep this many bits of fraction, which is also the gain of Scharr's filter.
const GREY_BITS = 5u;
const PRODUCT_SCALE = 1.0 / (1024 * 1024);
const LEAST_DETERMINANT = 1.1920929e-7;
// Two steps that cancel to within this are swinging around the answer.
const SWING = 0.01;

const TEAMS = 8;
var<workgroup> shares: array<vec3f, GROUP_X>;
var<workgroup> subtotals: array<vec3f, TEAMS>;

var<private> thread: i32;
// This thread's pixels of the previous frame's window: the gradient, and then the grey.
var<private> wanted: array<vec3f, TURNS>;

// Adds in a fixed order, so that every run gives the same bits.
fn group_sum(share: vec3f) -> vec3f {
  shares[thread] = share;
  workgroupBarrier();
  if (thread < TEAMS) {
    var subtotal = vec3f();
    for (var member = 0; member < GROUP_X / TEAMS; member++) {
      subtotal += shares[member * TEAMS + thread];
    }
    subtotals[thread] = subtotal;
  }
  let parts = workgroupUniformLoad(&subtotals);
  var total = vec3f();
  for (var team = 0; team < TEAMS; team++) {
    total += parts[team];
  }
  return total;
}

// Windows are placed by their top left corner.
fn touches(level: Level, corner: vec2f) -> bool {
  return all(corner >= -WINDOW) && all(corner < vec2f(level.size));
}

fn window_pixel(corner: vec2f, index: i32) -> vec2i {
  return vec2i(floor(corner)) + vec2i(index % WIDTH, index / WIDTH);
}

// For the four pixels around a place, row by row.
fn linear_weights(place: vec2f) -> vec4i {
  let share = place - floor(place);
  let rest = 1 - share;
  let three = vec3i(round(vec3f(rest.x * rest.y, share.x * rest.y, rest.x * share.y) * f32(WHOLE_WEIGHT)));
  return vec4i(three, WHOLE_WEIGHT - three.x - three.y - three.z);
}

fn interpolated(values: vec4i, weights: vec4i, fraction_bits: u32) -> f32 {
  let shift = WEIGHT_BITS - fraction_bits;
  return f32((dot(values, weights) + (1i << (shift - 1))) >> shift);
}

// One of `wanted`. The gradient is Scharr's, and zero outside the level.
fn describe(level: Level, at: vec2i, weights: vec4i) -> vec3f {
  const AROUND = vec4i(-1, 0, 1, 2);
  let x = reflected(at.x + AROUND, level.size.x);
  let y = reflected(at.y + AROUND, level.size.y);
  let rows = array(
    prev_greys(level, x, y.xxxx),
    prev_greys(level, x, y.yyyy),
    prev_greys(level, x, y.zzzz),
    prev_greys(level, x, y.wwww),
  );
  let upper = 3 * (rows[0] + rows[2]) + 10 * rows[1];
  let lower = 3 * (rows[1] + rows[3]) + 10 * rows[2];
  let across = vec4i(upper.zw - upper.xy, lower.zw - lower.xy);
  let upper_rise = rows[2] - rows[0];
  let lower_rise = rows[3] - rows[1];
  let down = 3 * vec4i(upper_rise.xy + upper_rise.zw, lower_rise.xy + lower_rise.zw) +
    10 * vec4i(upper_rise.yz, lower_rise.yz);
  let inside = vec4i(vec4u(vec4i(at, at + 1)) < vec4u(level.size.xyxy));
  let inner_weights = weights * inside.xzxz * inside.yyww;
  return vec3f(
    interpolated(across, inner_weights, 0),
    interpolated(down, inner_weights, 0),
    interpolated(vec4i(rows[1].yz, rows[2].yz), weights, GREY_BITS),
  );
}

// Fills `wanted`, and gives the sums of the gradient's products: xx, xy and yy.
fn learn_window(level: Level, corner: vec2f) -> vec3f {
  let weights = linear_weights(corner);
  var products = vec3f();
  for (var turn = 0; turn < TURNS; turn++) {
    let index = turn * GROUP_X + thread;
    if (index < AREA) {
      let pixel = describe(level, window_pixel(corner, index), weights);
      wanted[turn] = pixel;
      products += pixel.xxy * pixel.xyy;
    }
  }
  return group_sum(products) * PRODUCT_SCALE;
}

// How a window of the next frame differs from `wanted`: the sums of difference times gradient, and of its size.
fn mismatch(level: Level, corner: vec2f) -> vec3f {
  let weights = linear_weights(corner);
  var sums = vec3f();
  for (var turn = 0; turn < TURNS; turn++) {
    let index = turn * GROUP_X + thread;
    if (index < AREA) {
      let at = window_pixel(corner, index);
      let x = reflected(at.x + vec4i(0, 1, 0, 1), level.size.x);
      let y = reflected(at.y + vec4i(0, 0, 1, 1), level.size.y);
      let difference = interpolated(next_greys(level, x, y), weights, GREY_BITS) - wanted[turn].z;
      sums += vec3f(difference * wanted[turn].xy, abs(difference));
    }
  }
  return group_sum(sums);
}

struct Track {
  corner: vec2f,
  found: bool,
}

// Moves a guess towards the place in the next frame that looks like the previous frame's window at `start`.
fn follow(level: Level, start: vec2f, guess: vec2f) -> Track {
  if (!touches(level, start)) {
    return Track(guess, false);
  }
  let g = learn_window(level, start);
  let divisor = g.x * g.z - g.y * g.y;
  let least_eigenvalue = (g.x + g.z - length(vec2f(g.x - g.z, 2 * g.y))) / (2 * AREA);
  if (least_eigenvalue < params.min_eigenvalue || divisor < LEAST_DETERMINANT) {
    return Track(guess, false);
  }
  var corner = guess;
  var last_stride = vec2f();
  for (var iteration = 0; iteration < params.iterations; iteration++) {
    if (!touches(level, corner)) {
      return Track(corner, false);
    }
    let b = mismatch(level, corner).xy * PRODUCT_SCALE;
    let stride = (g.y * b.yx - g.zx * b) / divisor;
    corner += stride;
    if (dot(stride, stride) <= params.epsilon * params.epsilon) {
      break;
    }
    if (iteration > 0 && all(abs(stride + last_stride) < vec2f(SWING))) {
      corner -= stride / 2;
      break;
    }
    last_stride = stride;
  }
  return Track(corner, touches(level, corner));
}

fn place_at(index: u32) -> vec2f {
  return vec2f(places[2 * index], places[2 * index + 1]);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  const TO_CENTER = (WINDOW - 1) / 2;
  thread = i32(local);
  let point = thread_index(vec3u(group.x * GROUP_X, 0, 0)) / GROUP_X;
  var place = place_at(params.first_guess + point);
  var found = false;
  for (var finer = 0u; finer <= params.coarsest; finer++) {
    let level = level_of(params.coarsest - finer);
    let scale = f32(1u << level.number);
    let track = follow(level, place_at(point) / scale - TO_CENTER, place / scale - TO_CENTER);
    place = (track.corner + TO_CENTER) * scale;
    found = track.found;
  }
  var error = 0f;
  if (found) {
    error = mismatch(level_of(0), place - TO_CENTER).z / f32(i32(AREA) << GREY_BITS);
  }
  if (thread == 0) {
    store(vec2i(i32(point), 0), dst_Run(vec4f(place, f32(found), error)));
  }
}
