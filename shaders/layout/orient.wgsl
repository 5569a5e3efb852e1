// Swaps left and right.
const MIRROR_X;
// Swaps top and bottom.
const MIRROR_Y;
// Then swaps the axes.
override TRANSPOSE: bool;

// Mirrors the source along the axes in MIRROR_X and MIRROR_Y and then, if TRANSPOSE, swaps its axes.
// A transposing thread owns a square, so that it loads whole runs as well as storing them.
@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  const MIRROR = vec2(MIRROR_X, MIRROR_Y);
  const LAST = vec2i(RUN, ROWS) - 1;
  let near = select(at, at.yx, TRANSPOSE);
  // A block may overhang the source, but those pixels land outside the result.
  let corner = select(near, src_size() - 1 - LAST - near, MIRROR);
  let address = src_address(corner);
  let stride = src_address(corner + vec2i(0, 1)) - address;
  // One test for the whole block keeps its loads in flight together.
  var block = array<src_Words, ROWS>();
  if (src_aligned(address | stride)) {
    for (var y = 0; y < ROWS; y++) {
      block[y] = src_load_aligned(address + y * stride);
    }
  } else {
    for (var y = 0; y < ROWS; y++) {
      block[y] = src_load_unaligned(address + y * stride);
    }
  }
  var runs = array<src_Run, ROWS>();
  for (var y = 0; y < ROWS; y++) {
    runs[y] = src_unpack(block[y]);
  }
  for (var y = 0; y < ROWS; y++) {
    var pixels = dst_Run();
    for (var x = 0; x < RUN; x++) {
      let swapped = select(vec2i(x, y), vec2i(y, x), TRANSPOSE);
      let place = select(swapped, LAST - swapped, MIRROR);
      pixels[x] = runs[place.y][place.x];
    }
    store(at + vec2i(0, y), pixels);
  }
}
