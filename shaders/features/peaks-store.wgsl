@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  store_words(at, dst_Words(found[at.y * BINS + at.x]));
}
