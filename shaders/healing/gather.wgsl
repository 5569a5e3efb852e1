// Fills the finest level of an atlas. The shader that includes this defines `value_at`, for a pixel outside the mask.
#include "atlas.wgsl"
#include "merge.wgsl"
#include "weighted.wgsl"

// By its bits, since a compiler may assume that there is no NaN or infinity.
fn is_tame(value: vec4f) -> bool {
  return all((bitcast<vec4u>(value) & vec4u(0x7fffffff)) < bitcast<vec4u>(HOLE));
}

fn map(at: vec2i) -> dst_Pixel {
  let side = 1i << u32(params.level);
  let corner = point_of(at) * side;
  var merged = Merged();
  for (var y = 0; y < side; y++) {
    for (var x = 0; x < side; x++) {
      let pixel = corner + vec2i(x, y);
      if (!mask_inside(pixel)) {
        continue;
      }
      var value = HOLE;
      if (mask_at(pixel).x == 0) {
        value = value_at(pixel);
        value = select(VOID, value, is_tame(value));
      }
      merge(&merged, value);
    }
  }
  return mean_of(merged);
}
