// Stores the table's words in order, row after row.
@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  var words = dst_Run();
  for (var i = 0; i < RUN; i++) {
    words[i].x = table[at.y * tile_end().x + at.x + i];
  }
  store(at, words);
}
