#include "../filters/separable-taps.wgsl"
#include "../filters/separable-finish.wgsl"

// Both directions filter with 1 4 6 4 1 across, and then down as the thread walks its rows. Integer sums stay
// below 2^24, so floats hold them exactly.
alias Sums = array<vec4f, RUN>;

fn store_sums(at: vec2i, sums: Sums) {
  var pixels = dst_Run();
  for (var i = 0; i < RUN; i++) {
    pixels[i] = finish(sums[i]);
  }
  store(at, pixels);
}
