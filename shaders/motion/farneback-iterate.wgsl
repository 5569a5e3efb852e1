// One iteration: solves the last one's equations, sets up new ones at that flow, and sums them along rows.
#include "linear.wgsl"
#include "farneback-quadratic.wgsl"
#include "farneback-window.wgsl"

var<workgroup> strip: array<array<vec4f, GROUP_X>, MOMENTS>;

fn coarser_pixel(at: vec2i) -> vec2f {
  return vec2f(coarser_sample(at).xy);
}

fn coarser_flow(at: vec2i) -> vec2f {
  let across = between(at.x, params.ratio.x, coarser_size().x);
  let down = between(at.y, params.ratio.y, coarser_size().y);
  let corner = vec2i(across.first, down.first);
  let upper = mix(coarser_pixel(corner), coarser_pixel(corner + vec2i(1, 0)), across.share);
  let lower = mix(coarser_pixel(corner + vec2i(0, 1)), coarser_pixel(corner + 1), across.share);
  return params.gain * mix(upper, lower, down.share);
}

fn saved_fit(at: vec2i, frame: i32) -> Quadratic {
  let first = frame * TERMS;
  return Quadratic(
    vec2f(terms[area_index(at, first)], terms[area_index(at, first + 1)]),
    vec3f(terms[area_index(at, first + 2)], terms[area_index(at, first + 3)], terms[area_index(at, first + 4)]),
  );
}

fn mix_fits(a: Quadratic, b: Quadratic, share: f32) -> Quadratic {
  return Quadratic(mix(a.slope, b.slope, share), mix(a.curve, b.curve, share));
}

// The next frame's quadratic, between pixels.
fn next_fit(place: vec2f) -> Quadratic {
  let corner = vec2i(place);
  // Not `fract`, which a compiler may round otherwise than `corner`, and so be a whole pixel out.
  let share = place - vec2f(corner);
  if (in_area(corner) && in_area(corner + 1)) {
    let upper = mix_fits(saved_fit(corner, NEXT), saved_fit(corner + vec2i(1, 0), NEXT), share.x);
    let lower = mix_fits(saved_fit(corner + vec2i(0, 1), NEXT), saved_fit(corner + 1, NEXT), share.x);
    return mix_fits(upper, lower, share.y);
  }
  // No margin holds every flow, so what leaves a tile is fitted afresh.
  var fit = Quadratic();
  for (var index = 0; index < 4; index++) {
    let side = vec2i(index & 1, index >> 1);
    let weights = select(1 - share, share, side == vec2i(1));
    for (var offset = -POLY_N; offset <= POLY_N; offset++) {
      let column = filtered_column(corner + side + vec2i(offset, 0))[NEXT];
      fit = with_column(fit, weights.x * weights.y * column, offset);
    }
  }
  return fit;
}

// Fits near the frame's edge saw made-up pixels, so they count less.
fn trust_in(at: vec2i) -> f32 {
  let distances = vec4i(at, frames_size() - 1 - at);
  let each = select(select(vec4f(1), vec4f(0.4472), distances < vec4i(5)), vec4f(0.14), distances < vec4i(2));
  return each.x * each.y * each.z * each.w;
}

// A quadratic that moves by d keeps its curvature A, and its slope falls by 2 A d.
fn equation_at(at: vec2i, flow: vec2f) -> array<f32, MOMENTS> {
  let before = saved_fit(at, PREV);
  let place = vec2f(at) + flow;
  var after = Quadratic(vec2f(), before.curve);
  if (all(place >= vec2f()) && all(place < vec2f(frames_size() - 1))) {
    after = next_fit(place);
  }
  let trust = trust_in(at);
  let curve = trust * (before.curve + after.curve) * vec3f(0.5, 0.5, 0.25);
  let a = mat2x2f(curve.xz, curve.zy);
  let g = a * a;
  let h = a * (0.5 * trust * (before.slope - after.slope) + a * flow);
  return array(g[0].x, g[0].y, g[1].y, h.x, h.y);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  // The threads at either end of the strip only serve their neighbours' windows.
  let column = i32(thread);
  let stride = vec2i(GROUP_X - 2 * params.reach, ROWS);
  let at = area_start() + vec2i(group.xy) * stride + vec2i(column - params.reach, 0);
  let x = clamp(at.x, area_start().x, area_end().x - 1);

  var flows = mat4x2f();
  if (round_number() > 0) {
    flows = solved_flows(vec2i(x, at.y));
  }
  var own = Equations();
  for (var row = 0; row < ROWS; row++) {
    let pixel = vec2i(x, min(at.y + row, area_end().y - 1));
    // Lanes are picked by arithmetic, since an index that varies would take them out of the registers.
    let lane = LANES == vec4i(row);
    var flow = flows * vec4f(lane);
    if (round_number() == 0) {
      flow = coarser_flow(pixel);
    }
    let equation = equation_at(pixel, flow);
    #unroll 5
    for (var moment = 0; moment < MOMENTS; moment++) {
      own[moment] = select(own[moment], vec4f(equation[moment]), lane);
    }
  }
  #unroll 5
  for (var moment = 0; moment < MOMENTS; moment++) {
    strip[moment][column] = own[moment];
  }
  workgroupBarrier();

  if (column < params.reach || column >= GROUP_X - params.reach) {
    return;
  }
  var total = Equations();
  for (var offset = -params.reach; offset <= params.reach; offset++) {
    let weight = window_weights(vec4i(offset)).x;
    #unroll 5
    for (var moment = 0; moment < MOMENTS; moment++) {
      total[moment] += weight * strip[moment][column + offset];
    }
  }
  #unroll 4
  for (var row = 0; row < ROWS; row++) {
    if (in_area(at + vec2i(0, row))) {
      #unroll 5
      for (var moment = 0; moment < MOMENTS; moment++) {
        next_sums[area_index(at + vec2i(0, row), moment)] = total[moment][row];
      }
    }
  }
}
