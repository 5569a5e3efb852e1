// The channels that are counted.
const HISTOGRAMS;

// A workgroup's own 256 bins for each of HISTOGRAMS histograms (1 to 4). Each level has a row of slots that
// threads take in turn, so at most three of 32 neighbouring threads meet on a counter, however flat the image.
const SLOTS = 16u;
const COPIES = SLOTS / HISTOGRAMS;

var<workgroup> group_bins: array<atomic<u32>, 256 * SLOTS>;

// Counts one pixel if `counted`. Byte n of `levels` is its level in histogram n.
fn tally(levels: u32, counted: bool, thread: u32) {
  for (var turn = 0u; turn < HISTOGRAMS; turn++) {
    let slot = (thread + turn) % (COPIES * HISTOGRAMS);
    let level = (levels >> (slot % HISTOGRAMS * 8)) & 255;
    atomicAdd(&group_bins[level * SLOTS + slot], u32(counted));
  }
}

// The workgroup's count in bin `level * HISTOGRAMS + histogram`. Call it after a barrier.
fn tallied(bin: u32) -> u32 {
  let level = bin / HISTOGRAMS;
  var count = 0u;
  for (var turn = 0u; turn < COPIES; turn++) {
    // Staggered, so that neighbouring threads read different memory banks.
    let copy = (turn + level / 2) % COPIES;
    count += atomicLoad(&group_bins[level * SLOTS + copy * HISTOGRAMS + bin % HISTOGRAMS]);
  }
  return count;
}
