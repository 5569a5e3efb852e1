// Gradients and non-maximum suppression in one pass: a thread walks down its columns with the window in registers.
// Each run's mark has a bit for each weak pixel and, from bit 16, one for each strong pixel.
#include "../lib/row.wgsl"

// The side of the Sobel kernel.
const KSIZE;

override L2: bool;

const COLORS = src_CHANNELS - i32(src_ALPHA);
const REACH = KSIZE / 2 + 1;
const COLUMNS = RUN + 2;
const SPAN = RUN + 2 * REACH;

// The rows that the stages of each channel saw last.
var<private> earlier: array<array<array<i32, SPAN>, KSIZE - 1>, COLORS>;

// Sobel's kernel is a cascade of 2 x 2 sums that ends in a 2 x 2 difference. This feeds it a row of one channel.
fn next_gradients(row: Row, channel: i32) -> array<vec2i, COLUMNS> {
  var values = array<i32, SPAN>();
  for (var x = 0; x < SPAN; x++) {
    let byte = (x + RUN - REACH) * src_BYTES + channel;
    values[x] = i32((row[byte / 4 / src_WORDS][byte / 4 % src_WORDS] >> u32(byte % 4 * 8)) & 255);
  }
  for (var stage = 0; stage < KSIZE - 2; stage++) {
    for (var x = 0; x < SPAN - 1; x++) {
      let across = values[x] + values[x + 1];
      values[x] = across + earlier[channel][stage][x];
      earlier[channel][stage][x] = across;
    }
  }
  var gradients = array<vec2i, COLUMNS>();
  for (var x = 0; x < COLUMNS; x++) {
    let falling = values[x + 1] - earlier[channel][KSIZE - 2][x];
    let rising = earlier[channel][KSIZE - 2][x + 1] - values[x];
    let gradient = vec2i(falling + rising, falling - rising);
    // OpenCV fits the largest kernel into 16 bits by dividing by 16, half to even.
    gradients[x] = select(gradient, (gradient + 7 + ((gradient >> vec2(4)) & vec2(1))) >> vec2(4), KSIZE == 7);
  }
  earlier[channel][KSIZE - 2] = values;
  return gradients;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (id.x >= params.row_marks || at.y >= src_size().y) {
    return;
  }
  var upper: array<i32, COLUMNS>;
  var middle: array<i32, COLUMNS>;
  var middle_gradients: array<vec2i, COLUMNS>;
  for (var y = at.y - 2 * REACH; y < min(at.y + ROWS, src_size().y); y++) {
    let row = load_row(vec2i(at.x, y + REACH));
    var lower = array<i32, COLUMNS>();
    var lower_gradients = array<vec2i, COLUMNS>();
    for (var channel = 0; channel < COLORS; channel++) {
      var gradients = next_gradients(row, channel);
      for (var x = 0; x < COLUMNS; x++) {
        let gradient = gradients[x];
        let parts = select(abs(gradient), gradient * gradient, L2);
        let magnitude = select(0, parts.x + parts.y, src_inside(vec2i(at.x + x - 1, y + 1)));
        if (channel == 0 || magnitude > lower[x]) {
          lower[x] = magnitude;
          lower_gradients[x] = gradient;
        }
      }
    }
    if (y >= at.y) {
      var mark = 0u;
      for (var x = 1; x <= RUN; x++) {
        let gradient = middle_gradients[x];
        let size = abs(gradient);
        // A pixel may equal its right or lower neighbour, but must beat every other.
        var rival = select(max(upper[x - 1], lower[x + 1]), max(upper[x + 1], lower[x - 1]), (gradient.x ^ gradient.y) < 0);
        // The factors are tan 22.5° and tan 67.5°, in 15 bits.
        rival = select(rival, max(middle[x - 1], middle[x + 1] - 1), size.y * 32768 < size.x * 13573);
        rival = select(rival, max(upper[x], lower[x] - 1), size.y * 32768 > size.x * 79109);
        let bit = select(1u, 0x10000, middle[x] > params.levels.y) << u32(x - 1);
        mark |= select(0, bit, middle[x] > max(rival, params.levels.x));
      }
      marks[u32(y) * params.row_marks + id.x] = mark;
    }
    upper = middle;
    middle = lower;
    middle_gradients = lower_gradients;
  }
}
