// A word has a bit for each of 32 pixels down a column, which is set where the mask is zero.
@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  let top = at.y * 32;
  var words = dst_Run();
  for (var row = 0; row < 32; row++) {
    let run = src_run(vec2i(at.x, top + row));
    for (var i = 0; i < RUN; i++) {
      words[i].x |= i32(run[i].x == 0 && top + row < src_size().y) << u32(row);
    }
  }
  store(at, words);
}
