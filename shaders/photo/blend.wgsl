// The blend modes of CSS, on colours whose white is 1.

const NORMAL = 0;
const MULTIPLY = 1;
const SCREEN = 2;
const OVERLAY = 3;
const DARKEN = 4;
const LIGHTEN = 5;
const COLOR_DODGE = 6;
const COLOR_BURN = 7;
const HARD_LIGHT = 8;
const SOFT_LIGHT = 9;
const DIFFERENCE = 10;
const EXCLUSION = 11;
const HUE = 12;
const SATURATION = 13;
const COLOR = 14;
const LUMINOSITY = 15;

fn blend_luma(color: vec3f) -> f32 {
  return dot(color, vec3f(0.3, 0.59, 0.11));
}

fn lowest(color: vec3f) -> f32 {
  return min(color.r, min(color.g, color.b));
}

fn highest(color: vec3f) -> f32 {
  return max(color.r, max(color.g, color.b));
}

// `color` at the luma of `model`, drawn towards grey as far as it takes to stay between 0 and 1.
fn with_luma(color: vec3f, model: vec3f) -> vec3f {
  let luma = blend_luma(model);
  let chroma = color - blend_luma(color);
  let room = vec2f(luma, 1 - luma) / max(vec2f(-lowest(chroma), highest(chroma)), vec2f(1e-20));
  return luma + chroma * saturate(min(room.x, room.y));
}

fn with_saturation(color: vec3f, model: vec3f) -> vec3f {
  let spread = max(highest(color) - lowest(color), 1e-20);
  return (color - lowest(color)) / spread * (highest(model) - lowest(model));
}

fn hard_light(back: vec3f, front: vec3f) -> vec3f {
  return select(1 - 2 * (1 - back) * (1 - front), 2 * back * front, front <= vec3f(0.5));
}

fn dodge(back: vec3f, room: vec3f) -> vec3f {
  return min(back / max(room, vec3f(1e-20)), vec3f(1));
}

fn blend(mode: i32, under: vec3f, above: vec3f) -> vec3f {
  // Modes that only make sense between black and white use these.
  let back = saturate(under);
  let front = saturate(above);
  switch (mode) {
    case MULTIPLY: { return under * above; }
    case SCREEN: { return back + front - back * front; }
    case OVERLAY: { return hard_light(front, back); }
    case DARKEN: { return min(under, above); }
    case LIGHTEN: { return max(under, above); }
    case COLOR_DODGE: { return dodge(back, 1 - front); }
    case COLOR_BURN: { return 1 - dodge(1 - back, front); }
    case HARD_LIGHT: { return hard_light(back, front); }
    case SOFT_LIGHT: {
      let lifted = select(sqrt(back), ((16 * back - 12) * back + 4) * back, back <= vec3f(0.25));
      return back + (2 * front - 1) * select(lifted - back, back * (1 - back), front <= vec3f(0.5));
    }
    case DIFFERENCE: { return abs(under - above); }
    case EXCLUSION: { return back + front - 2 * back * front; }
    case HUE: { return with_luma(with_saturation(front, back), back); }
    case SATURATION: { return with_luma(with_saturation(back, front), back); }
    case COLOR: { return with_luma(front, back); }
    case LUMINOSITY: { return with_luma(back, front); }
    default: { return above; }
  }
}
