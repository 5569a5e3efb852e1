@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let place = run_origin(id);
  store(place, dst_Run(vec4i(vec2i(matches[place.y * known_size().x + place.x]), 0, 0)));
}
