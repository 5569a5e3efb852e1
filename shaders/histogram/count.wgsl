// Adds a tile into `bins`. The file that includes this one defines `selection`.
#include "bins.wgsl"
#include "luma.wgsl"

// Counts the luma of visible pixels, not each channel.
override LUMA: bool;

// A byte for each pixel of a run: nonzero if it counts.
alias Selection = array<u32, RUN / 4>;

fn levels_of(pixel: vec4i) -> u32 {
  if (LUMA) {
    return u32(luma(pixel, src_CHANNELS));
  }
  return u32(pixel.r | (pixel.g << 8) | (pixel.b << 16) | (pixel.a << 24));
}

// Counts the first `length` pixels of a run.
fn count_run(words: src_Words, selected: Selection, length: i32, thread: u32) {
  let pixels = src_unpack(words);
  for (var i = 0; i < RUN; i++) {
    let hidden = LUMA && src_TRANSLUCENT && pixels[i].a == 0;
    let chosen = ((selected[i / 4] >> u32(i % 4 * 8)) & 255) != 0;
    tally(levels_of(pixels[i]), (i < length) & chosen & !hidden, thread);
  }
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) thread: u32,
  @builtin(num_workgroups) groups: vec3u,
) {
  let end = tile_end();
  for (var at = run_origin(id); !past_tile(at); at.y += i32(groups.y) * GROUP_Y * ROWS) {
    // All the rows are asked for before any is counted, so that their loads overlap.
    var words: array<src_Words, ROWS>;
    var selected: array<Selection, ROWS>;
    for (var row = 0; row < ROWS; row++) {
      let start = vec2i(at.x, min(at.y + row, end.y - 1));
      words[row] = src_words(start);
      selected[row] = selection(start);
    }
    for (var row = 0; row < ROWS; row++) {
      count_run(words[row], selected[row], select(0, end.x - at.x, at.y + row < end.y), thread);
    }
  }
  workgroupBarrier();
  for (var bin = thread; bin < 256 * HISTOGRAMS; bin += GROUP_X * GROUP_Y) {
    let count = tallied(bin);
    if (count != 0) {
      atomicAdd(&bins[bin], count);
    }
  }
}
