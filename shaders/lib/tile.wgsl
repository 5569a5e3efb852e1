// Part of every program: where a thread works, and how an input is described.

// A thread owns RUN pixels across, in each of ROWS rows.
const RUN;
const ROWS;
// The workgroup's size.
const GROUP_X;
const GROUP_Y;

// A line of threads over a list is in groups of this many, and is folded into rows of this many groups.
const LINE_GROUP = 128;
const LINE_GROUPS_ACROSS = 32768;

// Pixel p starts at byte base + p.y * stride + p.x * BYTES of the binding.
struct View {
  base: i32,
  stride: i32,
  size: vec2i,
  // A gathered window may wrap round the image: positions before the seam lie one size further on.
  seam: vec2i,
  // Where an input is bound as several bands, the size of each.
  band_bytes: i32,
  list_capacity: u32,
  border_words: array<vec4u, 2>,
}

fn tile_start() -> vec2i {
  return uniforms.tile.xy;
}

// Exclusive.
fn tile_end() -> vec2i {
  return uniforms.tile.zw;
}

// The first of the RUN x ROWS pixels that this thread owns. It need not be a multiple of RUN.
fn run_origin(id: vec3u) -> vec2i {
  return tile_start() + vec2i(id.xy) * vec2i(RUN, ROWS);
}

fn past_tile(at: vec2i) -> bool {
  return any(at >= tile_end());
}

// For a kernel that runs as a line of threads: this one's place. Those that are `past_line` have nothing to do.
fn thread_index(id: vec3u) -> u32 {
  return uniforms.line.x + id.y * LINE_GROUPS_ACROSS * GROUP_X + id.x;
}

fn past_line(index: u32) -> bool {
  return index >= uniforms.line.y;
}

fn round_number() -> u32 {
  return uniforms.round;
}

// Compilers reorder float arithmetic, but cannot see through a zero that arrives at run time.
fn rounded_here(value: vec4f) -> vec4f {
  return bitcast<vec4f>(bitcast<vec4u>(value) ^ vec4u(uniforms.zero));
}
