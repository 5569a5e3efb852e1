@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let place = run_origin(id);
  store(place, dst_Run(field[place.y * known_size().x + place.x]));
}
