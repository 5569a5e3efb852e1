// Lists the cells that beat the threshold and their four neighbours. Of two equal neighbours, the first wins.
@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = u32(params.row_cells);
  let cell = row + thread_index(id);
  let count = votes[cell];
  if (past_line(thread_index(id)) || count <= params.threshold || cell % row == 0 || cell % row == row - 1) {
    return;
  }
  if (count > max(votes[cell - 1], votes[cell - row]) && count >= max(votes[cell + 1], votes[cell + row])) {
    let index = list_reserve(1);
    list_set(index, 0, cell);
    list_set(index, 1, ~count);
  }
}
