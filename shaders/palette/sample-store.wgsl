#include "grid.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  // After the bids come the bits of the image's largest value, which is below 2 to this power.
  let exponent = max(i32(bids[SLOTS] >> 23) - 126, -64);
  let scale = ldexp(1f, POINT_BITS - exponent);
  let point = select(round(colors[at.x] * scale), vec4f(NO_POINT), bids[at.x] == 0);
  store(at, dst_Run(select(point, vec4f(scale), at.x == SLOTS)));
}
