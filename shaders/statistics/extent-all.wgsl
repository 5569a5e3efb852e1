#include "./extent-gather.wgsl"

fn counts(at: vec2i) -> array<bool, RUN> {
  var counted: array<bool, RUN>;
  for (var i = 0; i < RUN; i++) {
    counted[i] = true;
  }
  return counted;
}
