// The includer defines `entry`. The curve's entries come first, and the lattice starts at `params.strides.w`.

// There is a 1D table.
override CURVE: bool;
// There is a 3D table.
override LATTICE: bool;

struct Place {
  cell: vec3i,
  part: vec3f,
}

// `scale.w` is the last entry's number.
fn locate(color: vec3f, start: vec4f, scale: vec4f) -> Place {
  let position = min(max((color - start.rgb) * scale.rgb, vec3f()), scale.www);
  let cell = min(floor(position), scale.www - 1);
  return Place(vec3i(cell), position - cell);
}

fn through_curve(color: vec3f) -> vec3f {
  let place = locate(color, params.curve[0], params.curve[1]);
  var result = vec3f();
  for (var channel = 0; channel < 3; channel++) {
    let index = place.cell[channel];
    result[channel] = mix(entry(index)[channel], entry(index + 1)[channel], place.part[channel]);
  }
  return result;
}

// Walks from a cell's darkest corner to its lightest, along the axes in order of falling fraction.
// Where fractions tie, the corner between them has no weight, so either axis will do.
fn through_lattice(color: vec3f) -> vec3f {
  let place = locate(color, params.lattice[0], params.lattice[1]);
  let part = place.part;
  let strides = params.strides;
  let most = max(part.r, max(part.g, part.b));
  let least = min(part.r, min(part.g, part.b));
  let middle = max(min(part.r, part.g), min(max(part.r, part.g), part.b));
  let first = select(select(strides.z, strides.y, part.g == most), 1, part.r == most);
  let last = select(select(strides.z, strides.y, part.g == least), 1, part.r == least);
  let dark = strides.w + place.cell.r + place.cell.g * strides.y + place.cell.b * strides.z;
  let light = dark + 1 + strides.y + strides.z;
  return entry(dark) * (1 - most) + entry(dark + first) * (most - middle) +
    entry(light - last) * (middle - least) + entry(light) * least;
}

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  let before = vec4f(src);
  var color = before.rgb * (1.0 / src_WHITE);
  if (CURVE) {
    color = through_curve(color);
  }
  if (LATTICE) {
    color = through_lattice(color);
  }
  // An infinite input must not turn a full grade into NaN.
  let kept = select(before.rgb * (1 - params.amount), vec3f(), params.amount == 1);
  return dst_saturate(vec4f(kept + color * (src_WHITE * params.amount), before.a));
}
