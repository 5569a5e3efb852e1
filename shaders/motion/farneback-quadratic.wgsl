#include "farneback-area.wgsl"

// The quadratic that best fits a frame around a pixel is separable. A frame's five terms are planes of `terms`.

const POLY_N;

const UNITS_PER_GREY = select(16f, 1, frames_FLOAT);
const TERMS = 5;
const PREV = 0;
const NEXT = 1;

// The coefficients of x and y, and of x², y² and xy.
struct Quadratic {
  slope: vec2f,
  curve: vec3f,
}

// The three filters at an offset along one axis: they give the mean, the slope and the curvature.
fn filters_at(offset: i32) -> vec3f {
  return params.filters[offset + POLY_N].xyz;
}

// What each filter gives down a column. A column of the matrix is a frame.
fn filtered_column(at: vec2i) -> mat2x3f {
  var sums = mat2x3f();
  for (var offset = -POLY_N; offset <= POLY_N; offset++) {
    let pair = vec4f(frames_sample(at + vec2i(0, offset))) / UNITS_PER_GREY;
    sums += mat2x3f(filters_at(offset) * pair[PREV], filters_at(offset) * pair[NEXT]);
  }
  return sums;
}

// Adds the share of the filtered column that lies `offset` across from the pixel.
fn with_column(sum: Quadratic, column: vec3f, offset: i32) -> Quadratic {
  let across = filters_at(offset);
  return Quadratic(sum.slope + across.yx * column.xy, sum.curve + across.zxy * column.xzy);
}
