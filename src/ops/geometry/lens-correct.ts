import wgsl from '../../../shaders/geometry/lens-correct.wgsl';
import { opaqueWithBorder } from '../../core/border.ts';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { clamp } from '../../core/format.ts';
import { recipe } from '../../core/recipe.ts';
import type { Rect } from '../../core/rect.ts';
import { f32 } from '../../core/step.ts';
import { borderParams, regionOf, WARP_DEPTHS, type Span } from './warp.ts';

const TAPS = 4;

const params = {
  k1: {
    type: 'f32',
    default: 0,
    min: -2,
    max: 2,
    slider: [-0.3, 0.3],
    help: 'The main correction, which grows with the square of the distance from the centre. Below 0 undoes barrel distortion, and above 0 pincushion.',
  },
  k2: {
    type: 'f32',
    default: 0,
    min: -2,
    max: 2,
    slider: [-0.3, 0.3],
    help: 'A correction like k1 that grows with the fourth power of the distance from the centre, so it acts nearer the edges.',
  },
  k3: {
    type: 'f32',
    default: 0,
    min: -2,
    max: 2,
    slider: [-0.3, 0.3],
    help: 'A correction like k1 that grows with the sixth power of the distance from the centre, so it acts mostly in the corners.',
  },
  redScale: {
    type: 'f32',
    default: 1,
    min: 0.9,
    max: 1.1,
    slider: [0.995, 1.005],
    help: 'The size at which the lens drew red, relative to green. Above 1 shrinks the red channel to match.',
  },
  blueScale: {
    type: 'f32',
    default: 1,
    min: 0.9,
    max: 1.1,
    slider: [0.995, 1.005],
    help: 'The size at which the lens drew blue, relative to green. Above 1 shrinks the blue channel to match.',
  },
  border: borderParams.border,
  borderValue: borderParams.borderValue,
} as const;

const spanning = (values: readonly number[]): Span => [Math.min(...values), Math.max(...values)];
const times = (a: Span, b: Span): Span => spanning(a.flatMap((factor) => b.map((other) => factor * other)));
const plus = ([low, high]: Span, term: number): Span => [low + term, high + term];

export const lensCorrect: Op<Filter<typeof params, (typeof WARP_DEPTHS)[number]>> = defineOp({
  name: 'lensCorrect',
  help: "Undoes a lens's radial distortion and colour fringes.",
  depths: WARP_DEPTHS,
  params,
  example: (image) => [image, { k1: -0.1, redScale: 1.001 }],
  build({ image, k1, k2, k3, redScale, blueScale, border, borderValue }) {
    const { width, height } = image;
    const center = [(width - 1) / 2, (height - 1) / 2];
    const perCorner = 4 / (width ** 2 + height ** 2);
    // The shader's formula on intervals, a pixel wider for its rounding.
    const region = (tile: Rect): Rect => {
      const offsets = [
        plus([tile.x - 1, tile.x + tile.width], -center[0]),
        plus([tile.y - 1, tile.y + tile.height], -center[1]),
      ];
      const nearest = Math.hypot(...offsets.map(([low, high]) => clamp(0, low, high)));
      const farthest = Math.hypot(...offsets.map(([low, high]) => Math.max(-low, high)));
      const r2: Span = [perCorner * nearest ** 2, perCorner * farthest ** 2];
      const stretch = [k2, k1, 1].reduce<Span>((sum, term) => plus(times(sum, r2), term), [k3, k3]);
      const scale = times(stretch, spanning([1, redScale, blueScale]));
      const [across, down] = offsets.map((offset, axis) => plus(times(offset, scale), center[axis]));
      return regionOf([across, down], TAPS + 2);
    };
    const FRINGES = image.channels > 2 && (redScale !== 1 || blueScale !== 1);
    return recipe(
      image,
      {
        kind: 'map',
        name: 'lensCorrect',
        wgsl,
        inputs: { src: { image, region, border, borderValue } },
        constants: { TAPS, FRINGES },
        uniforms: {
          center: f32(...center),
          per_corner: f32(perCorner),
          k: f32(k1, k2, k3),
          scales: f32(redScale, blueScale),
        },
        cost: (FRINGES ? 6 : 2) * TAPS ** 2,
      },
      { opaque: opaqueWithBorder(image, border, borderValue) },
    );
  },
});
