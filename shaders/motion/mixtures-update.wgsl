// Labels each pixel of a frame, and has its mixture learn it, by Zivkovic's method with OpenCV's constants.
#include "mixtures.wgsl"

override DETECT_SHADOWS: bool;

// A colour within this squared distance of a mode, in variances, belongs to it.
const FITTING_DISTANCE = 9;
const FIRST_VARIANCE = 15;
const LEAST_VARIANCE = 4;
const GREATEST_VARIANCE = 75;
// Every mode loses this share of the rate in each frame, so that those without support die out.
const UPKEEP = 0.05;
const LEAST_TOTAL = 1.1920929e-7;

const BACKGROUND = 0f;
const FOREGROUND = 255f;
const NONE = -1;

// Every loop over these is written out, which keeps them in registers.
var<private> modes: array<Mode, MODES>;
var<private> count: i32;

struct Verdict {
  is_background: bool,
  // The mode that took the colour in, or NONE.
  fitting: i32,
}

// Ages every mode, and moves the first that fits towards the colour.
fn update_modes(color: vec4f) -> Verdict {
  let upkeep = UPKEEP * params.rate;
  var verdict = Verdict(false, NONE);
  var total = 0f;
  #unroll 5
  for (var index = 0; index < MODES; index++) {
    if (index < count) {
      var mode = modes[index];
      mode.weight = (1 - params.rate) * mode.weight - upkeep;
      if (verdict.fitting == NONE) {
        let away = mode.mean - color;
        let squared = dot(away, away);
        if (total < params.background_ratio && squared < params.threshold * mode.variance) {
          verdict.is_background = true;
        }
        if (squared < FITTING_DISTANCE * mode.variance) {
          verdict.fitting = index;
          mode.weight += params.rate;
          let pull = select(0, params.rate / mode.weight, params.rate > 0);
          mode.mean -= pull * away;
          mode.variance = clamp(mode.variance + pull * (squared - mode.variance), LEAST_VARIANCE, GREATEST_VARIANCE);
        }
      }
      if (mode.weight < upkeep) {
        mode.weight = 0;
        count--;
      }
      total += mode.weight;
      modes[index] = mode;
    }
  }
  scale_weights(select(0, 1 / total, total > LEAST_TOTAL));
  return verdict;
}

fn scale_weights(factor: f32) {
  #unroll 5
  for (var index = 0; index < MODES; index++) {
    modes[index].weight *= factor;
  }
}

// It comes last, in place of the weakest if there is no room.
fn add_mode(color: vec4f) {
  scale_weights(1 - params.rate);
  count = min(count + 1, MODES);
  #unroll 5
  for (var index = 0; index < MODES; index++) {
    if (index == count - 1) {
      modes[index] = Mode(select(params.rate, 1, count == 1), FIRST_VARIANCE, color);
    }
  }
}

// Moves a mode that has gained weight up to its place.
fn promote(gainer: i32) {
  var rising = gainer;
  #unroll 4
  for (var turn = 1; turn < MODES; turn++) {
    let index = MODES - turn;
    if (index == rising && modes[index].weight >= modes[index - 1].weight) {
      let passed = modes[index - 1];
      modes[index - 1] = modes[index];
      modes[index] = passed;
      rising--;
    }
  }
}

// Whether the colour is one of the background's, only darker.
fn is_shadow(color: vec4f) -> bool {
  var total = 0f;
  #unroll 5
  for (var index = 0; index < MODES; index++) {
    let mode = modes[index];
    let lit = dot(mode.mean, mode.mean);
    if (index >= count || total > params.background_ratio || lit == 0) {
      return false;
    }
    let seen = dot(color, mode.mean);
    let light = seen / lit;
    let tint = light * mode.mean - color;
    let is_dimmed = seen <= lit && seen >= params.shadow_threshold * lit;
    if (is_dimmed && dot(tint, tint) < params.threshold * mode.variance * light * light) {
      return true;
    }
    total += mode.weight;
  }
  return false;
}

// Gives the colour's label.
fn learn(color: vec4f) -> f32 {
  let verdict = update_modes(color);
  var gainer = verdict.fitting;
  if (gainer == NONE && params.rate > 0) {
    add_mode(color);
    gainer = count - 1;
  }
  promote(gainer);
  if (verdict.is_background) {
    return BACKGROUND;
  }
  return select(FOREGROUND, params.shadow_value, DETECT_SHADOWS && is_shadow(color));
}

// A tile may start or end among a pixel's planes.
fn store_plane(at: vec2i, plane: i32, value: f32) {
  let place = in_plane(at, plane);
  if (place.y >= tile_start().y) {
    store(place, dst_Run(vec4f(value)));
  }
}

fn store_mode(at: vec2i, index: i32, mode: Mode) {
  let first = FIRST_MODE_PLANE + index * MODE_PLANES;
  store_plane(at, first, mode.weight);
  store_plane(at, first + 1, mode.variance);
  for (var color = 0; color < COLORS; color++) {
    store_plane(at, first + 2 + color, mode.mean[color]);
  }
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = tile_start() / vec2i(1, PLANES) + vec2i(id.xy);
  if (past_tile(in_plane(at, 0))) {
    return;
  }
  count = i32(plane_at(at, COUNT_PLANE));
  #unroll 5
  for (var index = 0; index < MODES; index++) {
    if (index < count) {
      modes[index] = mode_at(at, index);
    }
  }
  let pixel = vec4f(frame_at(at));
  var label = BACKGROUND;
  if (!frame_ALPHA || pixel.a > 0) {
    label = learn(vec4f(pixel.rgb, select(pixel.a, 0, frame_ALPHA)));
  }
  store_plane(at, COUNT_PLANE, f32(count));
  store_plane(at, LABEL_PLANE, label);
  #unroll 5
  for (var index = 0; index < MODES; index++) {
    if (index < count) {
      store_mode(at, index, modes[index]);
    }
  }
}
