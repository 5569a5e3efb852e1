// The entry point of a pass that has only maps: `store` runs them all.
@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  store(run_origin(id));
}
