// The median of a translucent u8 picture, for any window. Each bit, from the top, is set if over half of the window's
// votes are for at least that much. Pixels vote on colour with their alpha, as in median-weighted.wgsl.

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
      let vote = vec4f(vec3f(value.a - 0x800000), 1);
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
  var totals = Tallies();
  var median = dst_Run();
  // A first turn, with a limit below every value, adds up the votes.
  for (var bit = 256; bit != 0; bit >>= 1) {
    var limits = Tallies();
    for (var i = 0; i < RUN; i++) {
      limits[i] = vec4f(median[i] + (0x7fffff + (bit & 255)));
    }
    let votes = votes_above(at, limits);
    for (var i = 0; i < RUN; i++) {
      totals[i] = select(totals[i], votes[i], bit == 256);
      median[i] += select(vec4i(), vec4i(bit & 255), 2 * votes[i] > totals[i]);
    }
  }
  store(at, median);
}
