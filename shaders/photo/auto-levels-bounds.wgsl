// Stores the darkest and brightest level of any colour channel after clipping, and whether any channel varies.

// The channels that were counted.
const HISTOGRAMS;

fn counts(level: i32) -> vec3u {
  let start = level * HISTOGRAMS;
  let step = i32(HISTOGRAMS > 1);
  return vec3u(bins[start], bins[start + step], bins[start + 2 * step]);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main() {
  var total = 0u;
  for (var level = 0; level < 256; level++) {
    total += counts(level).r;
  }
  let clipped = u32(f32(total) * params.clip);
  var running = vec3u();
  var low = vec3i();
  var high = vec3i();
  for (var level = 0; level < 256; level++) {
    running += counts(level);
    low += vec3i(running <= vec3u(clipped));
    high += vec3i(running < vec3u(total - clipped));
  }
  let bounds = vec4i(min(min(low.r, low.g), low.b), max(max(high.r, high.g), high.b), i32(any(low < high)), 0);
  store(vec2i(), dst_Run(bounds));
}
