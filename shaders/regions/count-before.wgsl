var<workgroup> counts: array<u32, GROUP_X>;

// The sum of the counts that earlier threads of the workgroup give.
fn count_before(thread: u32, count: u32) -> u32 {
  counts[thread] = count;
  workgroupBarrier();
  var total = 0u;
  for (var i = 0u; i < thread; i++) {
    total += counts[i];
  }
  return total;
}
