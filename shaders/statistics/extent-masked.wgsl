#include "./extent-gather.wgsl"

fn counts(at: vec2i) -> array<bool, RUN> {
  let selected = mask_run(at);
  var counted: array<bool, RUN>;
  for (var i = 0; i < RUN; i++) {
    counted[i] = selected[i].x != 0;
  }
  return counted;
}
