// Stores scratch memory as pixels of two words.
@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  store(at, dst_Run(vec4i(words[at.x], 0, 0)));
}
