#include "./warp.wgsl"
#include "./warp-matrix.wgsl"

fn high_half(value: vec4f) -> vec4f {
  return bitcast<vec4f>(bitcast<vec4u>(value) & vec4u(0xfffff000));
}

// total - a * b where the two nearly cancel. Products of 12-bit halves are exact, and `fma` may not be.
fn remainder(total: vec4f, a: vec4f, b: vec4f) -> vec4f {
  let a_low = rounded_here(a - high_half(a));
  let b_low = rounded_here(b - high_half(b));
  var rest = rounded_here(total - high_half(a) * high_half(b));
  rest = rounded_here(rest - high_half(a) * b_low);
  rest = rounded_here(rest - a_low * high_half(b));
  return rounded_here(rest - a_low * b_low);
}

// What rounding took from `transformed(at)` after its row term. For cubic, OpenCV keeps that in doubles.
fn lost_in_rounding(at: vec2i, point: vec4f) -> vec4f {
  let x = vec4f(f32(at.x));
  let across = rounded_here(params.across * x);
  let row = rounded_here(transformed(vec2i(0, at.y)));
  let across_kept = rounded_here(point - row);
  let row_kept = rounded_here(point - across_kept);
  return rounded_here(row - row_kept) + rounded_here(across - across_kept) - remainder(across, params.across, x);
}

// WGSL's division may be 2.5 steps off, which shows in 16 bits, so this corrects it by the remainder.
fn divide_closely(at: vec2i, point: vec4f) -> vec2f {
  let rough = rounded_here(point / point.z);
  var rest = remainder(point, rough, point.zzzz);
  if (TAPS == 4) {
    let lost = lost_in_rounding(at, point);
    rest += lost - rough * lost.z;
  }
  return rough.xy + rest.xy / point.z;
}

fn source_position(at: vec2i) -> vec2f {
  let point = transformed(at);
  var position = point.xy / point.z;
  if (src_DEPTH != 0 || TAPS == 1) {
    position = divide_closely(at, rounded_here(point));
  }
  // Division by zero may give any value, so make the horizon's NaN by hand.
  return vec2f(bitcast<f32>(select(bitcast<u32>(position.x), 0x7fc00000, point.z == 0)), position.y);
}
