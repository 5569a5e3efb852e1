import wgsl from '../../../shaders/filters/bilateral-filter.wgsl';
import { filterBorder } from '../../core/common-params.ts';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { roundHalfEven } from '../../core/format.ts';
import { recipe, view } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { f32, i32, type Kernel } from '../../core/step.ts';

const MAX_RADIUS = 127;
/** OpenCV copies the image when either sigma is this small. */
const NEGLIGIBLE_SIGMA = 1e-6;
/** exp(-x² / 2σ²) is exp2(-(x × this / σ)²). */
const TO_BASE_TWO = 0.8493218002880191;
/** A tap here is about as much work as this many of a linear filter. */
const TAP_COST = 3;

const params = {
  d: {
    type: 'i32',
    default: 0,
    limit: 255,
    slider: [3, 25],
    help: 'The diameter of the window, in pixels. Zero or less makes it about 3 × sigmaSpace.',
  },
  sigmaColor: {
    type: 'f32',
    min: 0,
    slider: [0, 150],
    help: 'How far apart colours may be and still mix, in stored units.',
  },
  sigmaSpace: {
    type: 'f32',
    min: 0,
    slider: [0, 15],
    help: 'How far apart pixels may be and still mix, in pixels.',
  },
  border: filterBorder,
} as const;

export const bilateralFilter: Op<Filter<typeof params, 'u8' | 'u16' | 'f32'>> = defineOp({
  name: 'bilateralFilter',
  help: 'Smooths noise and keeps edges.',
  depths: ['u8', 'u16', 'f32'],
  channels: [1, 3, 4],
  params,
  example: (image) => [image, { d: 9, sigmaColor: 40, sigmaSpace: 5 }],
  build({ image, d, sigmaColor, sigmaSpace, border }) {
    const radius = Math.max(1, d > 0 ? d >> 1 : roundHalfEven(1.5 * sigmaSpace));
    if (radius > MAX_RADIUS) throw mustBe('sigmaSpace', 'below 85 unless d is given', sigmaSpace, 'limit');
    if (Math.min(sigmaColor, sigmaSpace) <= NEGLIGIBLE_SIGMA) return view(image);
    const kernel: Kernel = {
      wgsl,
      rows: 2,
      constants: { WEIGH_ALPHA: image.alpha && (!image.opaque || border === 'constant') },
      uniforms: {
        radius: i32(radius),
        color_scale: f32(TO_BASE_TWO / sigmaColor),
        space_scale: f32(-((TO_BASE_TWO / sigmaSpace) ** 2)),
      },
      cost: Math.ceil(TAP_COST * Math.PI * radius ** 2),
    };
    const src = { image, border, region: (tile: Rect): Rect => grow(tile, radius, radius) };
    return recipe(
      image,
      { kind: 'kernels', tiling: 'anywhere', name: 'bilateralFilter', inputs: { src }, kernels: [kernel] },
      { opaque: image.opaque },
    );
  },
});
