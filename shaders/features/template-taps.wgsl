// Lays a template out for `match-sums.wgsl`, in one workgroup. Each channel gets height + 3 rows, whose
// texel (x, y) holds the values at x of rows y to y - 3. A last row for each channel starts with the sum
// of all their squares, the channel's first value, and its mean less that value.

// The template's mean is taken off.
override CENTRED: bool;
// The channels that are compared.
override COLORS: i32;

var<workgroup> partial: array<vec4f, GROUP_X>;

// From the first pixel, so that a nearly flat template loses no digits.
fn value_at(at: vec2i, mean: vec4f) -> vec4f {
  let value = vec4f(src_at(at));
  return select(value, rounded_here(value - vec4f(src_at(vec2i()))) - mean, CENTRED);
}

fn total(thread: i32, mean: vec4f, squared: bool) -> vec4f {
  let size = src_size();
  var sum = vec4f();
  for (var i = thread; i < size.x * size.y; i += GROUP_X) {
    let value = value_at(vec2i(i % size.x, i / size.x), mean);
    sum += select(value, value * value, squared);
  }
  workgroupBarrier();
  partial[thread] = sum;
  workgroupBarrier();
  sum = vec4f();
  for (var i = 0; i < GROUP_X; i++) {
    sum += partial[i];
  }
  return sum;
}

@compute @workgroup_size(GROUP_X)
fn main(@builtin(local_invocation_index) index: u32) {
  let thread = i32(index);
  let size = src_size();
  let rows = size.y + 3;
  let mean = total(thread, vec4f(), false) / f32(size.x * size.y);
  let squares = total(thread, mean, true);
  let first = vec4f(src_at(vec2i()));
  var energy = 0.0;
  for (var channel = 0; channel < COLORS; channel++) {
    energy += squares[channel];
    for (var i = thread; i < size.x * rows; i += GROUP_X) {
      let at = vec2i(i % size.x, i / size.x);
      var taps = vec4f();
      for (var k = 0; k < 4; k++) {
        taps[k] = value_at(at - vec2i(0, k), mean)[channel];
      }
      store(at + vec2i(0, channel * rows), dst_Run(taps));
    }
  }
  if (thread < COLORS) {
    store(vec2i(0, COLORS * rows + thread), dst_Run(vec4f(energy, first[thread], mean[thread], 0)));
  }
}
