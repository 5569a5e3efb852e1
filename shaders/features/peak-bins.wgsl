// Sorts a list of `peaks` into bins, the strongest first. Those from `params.taken` up belong to earlier batches.

const BINS;

// BINS for a peak that is taken, or past the list's end.
fn bin_of(index: u32) -> u32 {
  let strength = peaks_item(index, 1);
  let best = min(bitcast<u32>(extent_at(vec2i(1, 0)).x), params.taken);
  // A float's bits rise with its logarithm: this makes 64 bins an octave.
  let bin = min((best - strength) >> 17, BINS - 1);
  return select(BINS, bin, !past_line(index) && index < peaks_count() && strength < params.taken);
}
