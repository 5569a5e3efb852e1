// A workgroup for each square cell of `fixed` compares it with where a homography puts it in `moving`. It stores the
// weighted sums of the products of eight terms, as eight rows of two pixels; cell-shifts.ts names the terms.

// What a clipped pixel still counts for, so that a page of black on white can be aligned by its edges.
const CLIPPED_WEIGHT = 0.01;
const DOUBT_SCALE = 100;

// The products of the first four terms with themselves, of those with the last four, and of the last four.
alias Products = array<mat4x4f, 3>;

var<workgroup> shares: array<Products, GROUP_X>;

fn outer(a: vec4f, b: vec4f) -> mat4x4f {
  return mat4x4f(a.x * b, a.y * b, a.z * b, a.w * b);
}

// Whether `moving` holds the sixteen pixels round a place.
fn is_within(place: vec3f) -> bool {
  return place.z > 0 && all(place.xy >= vec2f(2 * place.z)) && all(place.xy < vec2f(moving_size() - 3) * place.z);
}

fn moved(at: vec2i) -> vec3f {
  return params.across * f32(at.x) + params.down * f32(at.y) + params.origin;
}

// Catmull and Rom's weights for four pixels, and their slopes.
fn cubic(t: f32) -> mat2x4f {
  let linear = vec4f(-0.5, 0, 0.5, 0);
  let square = vec4f(1, -2.5, 2, -0.5);
  let cube = vec4f(-0.5, 1.5, -1.5, 0.5);
  return mat2x4f(vec4f(0, 1, 0, 0) + t * (linear + t * (square + t * cube)), linear + t * (2 * square + 3 * t * cube));
}

// Its brightness, the two slopes of that, and its doubt.
fn moving_between(place: vec2f) -> vec4f {
  let at = vec2i(place);
  let across = cubic(fract(place.x));
  let down = cubic(fract(place.y));
  var rows = mat4x2f();
  #unroll 4
  for (var y = 0; y < 4; y++) {
    let row = vec4f(
      moving_at(at + vec2i(-1, y - 1)).x,
      moving_at(at + vec2i(0, y - 1)).x,
      moving_at(at + vec2i(1, y - 1)).x,
      moving_at(at + vec2i(2, y - 1)).x,
    );
    rows[y] = row * across;
  }
  return vec4f(rows * down[0], (rows * down[1]).x, moving_at(vec2i(place + 0.5)).y);
}

fn fixed_slope(at: vec2i, along: vec2i) -> f32 {
  return fixed_at(at + along).x - fixed_at(at - along).x;
}

fn own_products(corner: vec2i, thread: i32) -> Products {
  // Brightness is measured from the middle of the cell, so that faint detail is not lost to rounding.
  let middle = min(corner + params.samples * params.stride / 2, fixed_size() - 1);
  let fixed_base = fixed_at(middle).x;
  let there = moved(middle);
  var moving_base = 0.0;
  if (is_within(there)) {
    moving_base = moving_at(vec2i(there.xy / there.z)).x;
  }

  var products = Products();
  for (var i = thread; i < params.samples * params.samples; i += GROUP_X) {
    let at = corner + params.stride * vec2i(i % params.samples, i / params.samples);
    let place = moved(at);
    if (any(at < vec2i(2)) || any(at >= fixed_size() - 2) || !is_within(place)) {
      continue;
    }
    let own = fixed_at(at);
    let other = moving_between(place.xy / place.z);
    let doubt = own.y + other.w;
    let weight = mix(1 / (1 + DOUBT_SCALE * doubt), 1 / (1 + doubt * doubt), CLIPPED_WEIGHT);
    let tone = own.x - fixed_base;
    let first = vec4f(1, tone, tone * tone, other.x - moving_base);
    let last = vec4f(fixed_slope(at, vec2i(1, 0)), fixed_slope(at, vec2i(0, 1)), other.yz);
    products[0] += outer(weight * first, first);
    products[1] += outer(weight * first, last);
    products[2] += outer(weight * last, last);
  }
  return products;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let cell = tile_start() / vec2i(16, 1) + vec2i(group.xy);
  shares[thread] = own_products(cell * params.samples * params.stride, i32(thread));
  workgroupBarrier();
  if (thread >= 16) {
    return;
  }
  // The block below the diagonal repeats the one above it, and is left for the host to turn over.
  let row = thread / 2;
  var sum = vec4f();
  for (var other = 0; other < GROUP_X; other++) {
    sum += shares[other][row / 4 + thread % 2][row % 4];
  }
  store(vec2i(16 * cell.x + i32(thread), cell.y), dst_Run(sum));
}
