#include "../lib/alpha.wgsl"
#include "../lib/row.wgsl"

// The side of one block of the kernel.
const SIDE;
// Colour counts in proportion to its alpha.
override WEIGH_ALPHA: bool;

// Any 2D kernel, as a grid of SIDE x SIDE blocks. Each pixel that is loaded feeds every output that it touches.

fn filter_row(words: Row, first_weight: i32, before: array<vec4f, RUN>) -> array<vec4f, RUN> {
  var runs = array(src_unpack(words[0]), src_unpack(words[1]), src_unpack(words[2]));
  var sums = before;
  for (var x = 0; x < SIDE; x++) {
    let weight = weights[first_weight + x];
    for (var i = 0; i < RUN; i++) {
      let place = RUN + i + x - SIDE / 2;
      var value = vec4f(runs[place / RUN][place % RUN]);
      if (WEIGH_ALPHA) {
        value = premultiply(value, src_WHITE);
      }
      // A zero must not spread an infinity or NaN.
      sums[i] = select(sums[i] + weight * value, sums[i], src_FLOAT && weight == 0);
    }
  }
  return sums;
}

fn finish(sum: vec4f) -> dst_Pixel {
  var value = sum;
  if (dst_ALPHA) {
    // Float weights leave an opaque sum a little off white.
    value.a = select(sum.a, dst_WHITE, abs(sum.a - dst_WHITE) < 1e-5 * dst_WHITE || !WEIGH_ALPHA);
    value = unpremultiply(value, dst_WHITE);
  }
  return dst_saturate(value * params.scale + params.delta);
}

alias Sums = array<array<vec4f, RUN>, ROWS>;

fn summed_windows(at: vec2i) -> Sums {
  var sums = Sums();
  var first_weight = 0;
  for (var top = 0; top < params.size.y; top += SIDE) {
    for (var left = 0; left < params.size.x; left += SIDE) {
      var rows = array<Row, ROWS>();
      let start = at - params.anchor + vec2i(left + SIDE / 2, top);
      for (var y = 1; y < ROWS; y++) {
        rows[y] = load_row(start + vec2i(0, y - 1));
      }
      for (var down = 0; down < SIDE; down++) {
        for (var y = 1; y < ROWS; y++) {
          rows[y - 1] = rows[y];
        }
        rows[ROWS - 1] = load_row(start + vec2i(0, down + ROWS - 1));
        for (var y = 0; y < ROWS; y++) {
          sums[y] = filter_row(rows[y], first_weight, sums[y]);
        }
        first_weight += SIDE;
      }
    }
  }
  return sums;
}

fn store_sums(at: vec2i, given: Sums) {
  var sums = given;
  for (var y = 0; y < ROWS; y++) {
    var pixels = dst_Run();
    for (var i = 0; i < RUN; i++) {
      pixels[i] = finish(sums[y][i]);
    }
    store(at + vec2i(0, y), pixels);
  }
}
