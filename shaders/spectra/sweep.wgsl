#include "./fft.wgsl"

// One sweep of the transform of a tile's rows or columns; see `sweeps.ts`. Each line is dealt out into sequences
// that fit in a workgroup, and their transforms are interleaved, in Stockham's order. The includer defines `put`.

fn is_down() -> bool {
  return params.down != 0;
}

fn line_count() -> u32 {
  let size = vec2u(tile_end() - tile_start());
  return select(size.y, size.x, is_down());
}

fn pixel_of(line: u32, index: u32) -> vec2i {
  return tile_start() + vec2i(select(vec2u(index, line), vec2u(line, index), is_down()));
}

// `work` has two halves, which sweeps write in turn.
fn work_index(sweep: u32, line: u32, index: u32) -> u32 {
  let place = select(line * params.period + index, index * line_count() + line, is_down());
  return (sweep & 1) * line_count() * params.period + place;
}

fn take(line: u32, index: u32) -> vec2f {
  var value = vec2f();
  if (params.sweep > 0) {
    value = work[work_index(params.sweep - 1, line, index)];
  } else if (src_inside(pixel_of(line, index))) {
    value = vec2f(src_at(pixel_of(line, index)).xy);
  }
  value *= params.gain_before;
  if (index < params.factors.x) {
    value = times(value, vec2f(before[2 * index], before[2 * index + 1]));
  }
  return value;
}

fn finish(value: vec2f, index: u32) -> vec2f {
  if (index < params.factors.y) {
    return times(value, vec2f(after[2 * index], after[2 * index + 1])) * params.gain_after;
  }
  return value * params.gain_after;
}

// The line that a sequence is dealt from, and the index of its first value there.
struct Origin {
  line: u32,
  start: u32,
}

fn origin_of(sequence: u32, per_line: u32) -> Origin {
  if (is_down()) {
    return Origin(sequence % line_count(), sequence / line_count());
  }
  return Origin(sequence / per_line, sequence % per_line);
}

@compute @workgroup_size(GROUP_X)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let per_line = params.period / params.length;
  let first = group.x * params.batch;
  let count = per_line * line_count();

  let taken = share_of(thread, is_down() || per_line > 1);
  if (first + taken.sequence < count) {
    let origin = origin_of(first + taken.sequence, per_line);
    for (var i = taken.first; i < params.length; i += taken.step) {
      hold(taken.sequence, i, take(origin.line, origin.start + i * per_line));
    }
  }
  transform(thread);
  let given = share_of(thread, is_down() || params.done > 1);
  if (first + given.sequence < count) {
    let origin = origin_of(first + given.sequence, per_line);
    let phase = origin.start % params.done;
    let start = (origin.start - phase) * params.length + phase;
    for (var i = given.first; i < params.length; i += given.step) {
      let index = start + i * params.done;
      put(origin.line, index, finish(transformed(given.sequence, i), index));
    }
  }
}
