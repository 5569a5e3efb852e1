// One workgroup replaces each total with the sum of those before it. The last total is never needed.
#include "count-before.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let share = params.count / GROUP_X + 1;
  let end = min((id.x + 1) * share, params.count);
  var total = 0u;
  for (var i = id.x * share; i < end; i++) {
    total += totals[i];
  }
  total = count_before(id.x, total);
  for (var i = id.x * share; i < end; i++) {
    let own = totals[i];
    totals[i] = total;
    total += own;
  }
}
