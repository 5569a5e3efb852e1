// The median of u8 for any window. Each bit, from the top, is set if over half of the window's votes are for at
// least that much. A picture's pixels vote on colour with their alpha, as in median-weighted.wgsl.

// The bits of 2^23. Adding a byte to them makes a float without a conversion.
const FLOAT_BASE = 0x4b000000;

alias Tallies = array<vec4f, RUN>;

// For each pixel of the run, its window's votes for values above its limit. One load serves every window.
fn votes_above(at: vec2i, limits: Tallies) -> Tallies {
  let radius = params.radius;
  var votes = Tallies();
  for (var x = -radius; x < RUN + radius; x++) {
    // Nothing is above the limit of a window that lacks this column.
    var here = limits;
    for (var i = 0; i < RUN; i++) {
      here[i] += select(0.0, 512.0, abs(x - i) > radius);
    }
    for (var y = -radius; y <= radius; y++) {
      let value = bitcast<vec4f>(vec4i(src_sample(at + vec2i(x, y))) | vec4i(FLOAT_BASE));
      let vote = vec4f(vec3f(select(1, value.a - 0x800000, src_TRANSLUCENT)), 1);
      for (var i = 0; i < RUN; i++) {
        votes[i] += vote * saturate(value - here[i]);
      }
    }
  }
  return votes;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  let side = f32(2 * params.radius + 1);
  var totals = Tallies();
  var median = dst_Run();
  // Only alphas need adding up, which takes a first turn with a limit below every value.
  for (var bit = select(128, 256, src_TRANSLUCENT); bit != 0; bit >>= 1) {
    var limits = Tallies();
    for (var i = 0; i < RUN; i++) {
      limits[i] = vec4f(median[i] + (0x7fffff + (bit & 255)));
    }
    let votes = votes_above(at, limits);
    for (var i = 0; i < RUN; i++) {
      totals[i] = select(totals[i], votes[i], bit == 256);
      let total = select(vec4f(side * side), totals[i], src_TRANSLUCENT);
      median[i] += select(vec4i(), vec4i(bit & 255), 2 * votes[i] > total);
    }
  }
  store(at, median);
}
