// The median of u8 for any window, 32 values at a time. A word holds one bit of each value in a column, so that
// counting the values with that bit is counting the word's ones. From the top bit down, a pixel keeps only the
// candidates that agree with its median so far.

const LARGEST_SIDE = 31;
const COLUMNS = GROUP_X * RUN + LARGEST_SIDE;
const QUADS = (LARGEST_SIDE + 3) / 4;

// For each channel, each bit and each column of the workgroup's area.
var<workgroup> planes: array<u32, src_CHANNELS * 8 * COLUMNS>;

fn plane_start(channel: i32, bit: i32) -> i32 {
  return (channel * 8 + bit) * COLUMNS;
}

fn load_column(corner: vec2i, column: i32) {
  var words = array<vec4u, 8>();
  for (var y = 0; y < params.rows + 2 * params.radius; y++) {
    // What lies further out reaches no pixel of the tile, and is not bound.
    let place = min(corner + vec2i(column, y) - params.radius, tile_end() - 1 + params.radius);
    let pixel = vec4u(src_sample(place));
    #unroll 8
    for (var bit = 0; bit < 8; bit++) {
      words[bit] |= ((pixel >> vec4u(u32(bit))) & vec4u(1)) << vec4u(u32(y));
    }
  }
  for (var channel = 0; channel < src_CHANNELS; channel++) {
    #unroll 8
    for (var bit = 0; bit < 8; bit++) {
      planes[plane_start(channel, bit) + column] = words[bit][channel];
    }
  }
}

// Of the window whose top left is at `place` in the workgroup's area.
fn median_at(place: vec2i, channel: i32) -> i32 {
  let side = 2 * params.radius + 1;
  let rows = ((1u << u32(side)) - 1) << u32(place.y);
  var candidates = array<vec4u, QUADS>();
  #unroll 8
  for (var quad = 0; quad < QUADS; quad++) {
    candidates[quad] = select(vec4u(), vec4u(rows), 4 * quad + vec4i(0, 1, 2, 3) < vec4i(side));
  }
  // So many of the candidates come before the median, counting from the greatest.
  var greater = u32(side * side / 2);
  var median = 0;
  for (var bit = 7; bit >= 0; bit--) {
    var ones = array<vec4u, QUADS>();
    var counts = vec4u();
    #unroll 8
    for (var quad = 0; quad < QUADS; quad++) {
      if (4 * quad < side) {
        let first = plane_start(channel, bit) + place.x + 4 * quad;
        ones[quad] = candidates[quad] & vec4u(planes[first], planes[first + 1], planes[first + 2], planes[first + 3]);
        counts += countOneBits(ones[quad]);
      }
    }
    let count = dot(counts, vec4u(1));
    let is_set = count > greater;
    greater -= select(count, 0, is_set);
    median = 2 * median + i32(is_set);
    #unroll 8
    for (var quad = 0; quad < QUADS; quad++) {
      if (4 * quad < side) {
        candidates[quad] = ones[quad] ^ (candidates[quad] & vec4u(select(0xffffffffu, 0, is_set)));
      }
    }
  }
  return median;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let corner = tile_start() + vec2i(group.xy) * vec2i(GROUP_X * RUN, params.rows);
  let column = i32(local.y * GROUP_X + local.x);
  if (column < GROUP_X * RUN + 2 * params.radius) {
    load_column(corner, column);
  }
  workgroupBarrier();
  for (var place = vec2i(local.xy) * vec2i(RUN, 1); place.y < params.rows && !past_tile(corner + place); place.y += GROUP_Y) {
    var run = dst_Run();
    for (var i = 0; i < RUN; i++) {
      // An opaque picture's alpha is its own median.
      var pixel = vec4i(255);
      for (var channel = 0; channel < select(src_CHANNELS, 3, src_ALPHA); channel++) {
        pixel = select(pixel, vec4i(median_at(place + vec2i(i, 0), channel)), vec4i(0, 1, 2, 3) == vec4i(channel));
      }
      run[i] = pixel;
    }
    store(corner + place, run);
  }
}
