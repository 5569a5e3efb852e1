#include "./butterflies.wgsl"

// Forward transforms of `params.batch` sequences, each of `params.length` values, in workgroup memory. Each stage
// works in place, by decimation in frequency. `fft.ts` gives the uniforms, and the tables `twiddles` and `order`.

var<workgroup> held: array<vec2f, 2048>;

// A thread's part of the batch: the values of one sequence from `first` on, at intervals of `step`.
struct Share {
  sequence: u32,
  first: u32,
  step: u32,
}

// Neighbouring threads should touch neighbouring memory, which is in the next sequence if those lie side by side.
fn share_of(thread: u32, side_by_side: bool) -> Share {
  let step = GROUP_X / params.batch;
  if (side_by_side) {
    return Share(thread % params.batch, thread / params.batch, step);
  }
  return Share(thread / step, thread % step, step);
}

// Scrambled, since strides that are powers of two would meet in one bank, and there is no room for padding.
fn slot(sequence: u32, index: u32) -> u32 {
  let place = sequence * params.length + index;
  return place ^ (((place >> 4) ^ (place >> 8)) & 15);
}

fn hold(sequence: u32, index: u32, value: vec2f) {
  held[slot(sequence, index)] = value;
}

// All threads call this, between `hold` and `transformed`.
fn transform(thread: u32) {
  let share = share_of(thread, false);
  var span = params.length;
  var first_twiddle = 0u;
  for (var radices = params.radices; radices != 0; radices >>= 4) {
    let radix = radices & 15;
    let butterflies = params.length / radix;
    span /= radix;
    workgroupBarrier();
    for (var index = share.first; index < butterflies; index += share.step) {
      let phase = index % span;
      let start = (index - phase) * radix + phase;
      var values = Few();
      #unroll 8
      for (var k = 0; k < 8; k++) {
        if (u32(k) < radix) {
          values[k] = held[slot(share.sequence, start + u32(k) * span)];
        }
      }
      values = butterfly(values, radix);
      hold(share.sequence, start, values[0]);
      #unroll 7
      for (var k = 1; k < 8; k++) {
        if (u32(k) < radix) {
          let entry = 2 * (first_twiddle + u32(k - 1) * span + phase);
          let twiddle = vec2f(twiddles[entry], twiddles[entry + 1]);
          hold(share.sequence, start + u32(k) * span, times(values[k], twiddle));
        }
      }
    }
    first_twiddle += (radix - 1) * span;
  }
  workgroupBarrier();
}

fn transformed(sequence: u32, frequency: u32) -> vec2f {
  return held[slot(sequence, order[frequency])];
}
