// Part of every program: where a thread works, and how an input is described.

// Pixel p starts at byte base + p.y * stride + p.x * BYTES of the binding.
struct View {
  base: i32,
  stride: i32,
  size: vec2i,
  // A gathered window may wrap round the image: positions before the seam lie one size further on.
  seam: vec2i,
  @align(16) border_words: array<vec4u, 2>,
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

// Compilers reorder float arithmetic, but cannot see through a zero that arrives at run time.
fn rounded_here(value: vec4f) -> vec4f {
  return bitcast<vec4f>(bitcast<vec4u>(value) ^ vec4u(uniforms.zero));
}
