// How far a pixel stands out from its surroundings, for their contrast. Exposure hardly changes that.

// Contrast below this is taken for noise, and is not brought up in full.
const FAINT = 0.004;
// Levels for one standard deviation.
const GAIN = 40;

fn map(src: src_Pixel, around: around_Pixel, at: vec2i) -> dst_Pixel {
  let variance = max(around.y - around.x * around.x, 0);
  return dst_saturate(vec4f(128 + GAIN * (src.x - around.x) * inverseSqrt(variance + FAINT * FAINT)));
}
