#include "farneback-window.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  let flows = solved_flows(at);
  for (var row = 0; row < ROWS; row++) {
    store(at + vec2i(0, row), dst_Run(vec4f(flows[row], 0, 0)));
  }
}
