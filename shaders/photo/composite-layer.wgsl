#include "./blend.wgsl"

// The includer defines `coverage`.
fn map(base: base_Pixel, at: vec2i) -> dst_Pixel {
  let place = at - params.origin;
  if (!over_inside(place)) {
    return base;
  }
  let back = vec4f(base) * (1.0 / base_WHITE);
  let front = vec4f(over_at(place)) * (1.0 / over_WHITE);
  let back_alpha = select(1, saturate(back.a), base_TRANSLUCENT);
  let front_alpha = select(1, saturate(front.a), over_TRANSLUCENT) * params.opacity * coverage(place);
  let alpha = back_alpha + front_alpha * (1 - back_alpha);
  let blended = mix(front.rgb, blend(params.mode, back.rgb, front.rgb), back_alpha);
  let share = select(front_alpha / alpha, front_alpha, back_alpha == 1);
  let color = back.rgb * (1 - share) + blended * share;
  let fourth = select(f32(base.a), alpha * dst_WHITE, base_ALPHA);
  return select(base, dst_saturate(vec4f(color * dst_WHITE, fourth)), front_alpha > 0);
}
