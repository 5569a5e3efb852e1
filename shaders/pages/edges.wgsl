// Gives the slope of the colour along x and y, then the lightness and the saturation. A slope points to the side
// that is more like paper.

// A shadow changes the lightness alone, so a change of tint is the better sign of an edge.
const TINT_WEIGHT = 1.5;

// Lightness and tint as logarithms, so that an edge is as strong in the shade as in the light.
fn tone_at(at: vec2i) -> vec3f {
  let color = log(src_sample(at).rgb + params.black);
  let lightness = dot(color, vec3f(1.0 / 3));
  return vec3f(lightness, TINT_WEIGHT * vec2f(0.5 * (color.r - color.b), 0.87 * (color.g - lightness)));
}

fn map(at: vec2i) -> dst_Pixel {
  let across = (tone_at(at + vec2i(1, 0)) - tone_at(at - vec2i(1, 0))) / 2;
  let down = (tone_at(at + vec2i(0, 1)) - tone_at(at - vec2i(0, 1))) / 2;
  // The direction in which the three change most.
  let doubled = vec2f(dot(across, across) - dot(down, down), 2 * dot(across, down));
  let angle = atan2(doubled.y, doubled.x + 1e-12) / 2;
  let normal = vec2f(cos(angle), sin(angle));
  let change = across * normal.x + down * normal.y;

  let tint = tone_at(at).yz;
  let paler = change.x - dot(change.yz, tint) / (length(tint) + 0.02);
  let color = src_sample(at).rgb;
  let most = max(color.r, max(color.g, color.b));
  let least = min(color.r, min(color.g, color.b));
  return vec4f(normal * length(change) * select(-1.0, 1.0, paler > 0), dot(color, vec3f(1.0 / 3)), (most - least) / (most + params.black));
}
