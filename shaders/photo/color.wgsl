// Moves of a colour that keep its hue, or only turn it. White is 1.
#include "../lib/light.wgsl"
#include "retouch.wgsl"

const TINY = 1e-12;

// In turns from red, through green and blue.
fn hue_of(color: vec3f) -> f32 {
  let high = highest(color);
  let sixths = (color.gbr - color.brg) / max(high - lowest(color), TINY) + vec3f(0, 2, 4);
  return fract(select(select(sixths.b, sixths.g, color.g == high), sixths.r, color.r == high) * (1.0 / 6));
}

fn turn_hue(color: vec3f, turns: f32) -> vec3f {
  let wheel = fract(hue_of(color) + turns + vec3f(0, 4, 2) / 6);
  return lowest(color) + (highest(color) - lowest(color)) * saturate(abs(wheel * 6 - 3) - 1);
}

// As HSV has it.
fn saturation_of(color: vec3f) -> f32 {
  return saturate((highest(color) - lowest(color)) / max(highest(color), TINY));
}

// Scales the distance from the grey of equal luminance. A boost stops where a channel reaches black, and a colour
// that it takes past white is dimmed to fit, so every depth gives one look.
fn scale_chroma(color: vec3f, wanted: f32) -> vec3f {
  let low = lowest(color);
  let high = highest(color);
  let grey = clamp(from_light(vec3f(dot(to_light(color, params.curve), params.luminance)), params.curve).r, low, high);
  let scaled = grey + (color - grey) * min(wanted, max(grey / max(grey - low, TINY), 1));
  return scaled * (max(high, 1) / max(highest(scaled), max(high, 1)));
}

// Clipping its channels one by one would turn a sky cyan and skin yellow, so a colour above white fades towards white.
fn faded(color: vec3f) -> vec3f {
  let over = 1 / max(highest(color), 1);
  return select(1 - (1 - color * over) * (over * over), color, over == 1);
}

// Floats keep what is above white.
fn within_depth(color: vec3f) -> vec3f {
  if (src_FLOAT) {
    return color;
  }
  return saturate(faded(color));
}
