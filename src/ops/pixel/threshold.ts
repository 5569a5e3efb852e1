import fixed from '../../../shaders/pixel/threshold-fixed.wgsl';
import found from '../../../shaders/pixel/threshold-found.wgsl';
import { checkParam } from '../../core/check.ts';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { clamp, DEPTH_INFO, saturate, type Depth } from '../../core/format.ts';
import { mapColor } from '../../core/recipe.ts';
import { f32, i32 } from '../../core/step.ts';
import { otsu } from '../histogram/otsu.ts';

const THRESHOLD_TYPES = ['binary', 'binary-inv', 'trunc', 'tozero', 'tozero-inv'] as const;

const params = {
  thresh: {
    type: 'f32',
    values: ['otsu'],
    slider: [0, 255],
    help: 'The level, or Otsu’s. A value passes if it is strictly greater.',
  },
  maxval: {
    type: 'f32',
    optional: true,
    slider: [0, 255],
    help: 'What the binary types write. White by default.',
  },
  type: {
    type: 'enum',
    values: THRESHOLD_TYPES,
    default: 'binary',
    help: 'What becomes of values above the level, and of the rest.',
  },
} as const;

export const threshold: Op<Filter<typeof params, Exclude<Depth, 'f64'>>> = defineOp({
  name: 'threshold',
  help: 'Compares each value with a level.',
  volumes: true,
  params,
  example: (image) => [image, { thresh: DEPTH_INFO[image.depth].white / 2 }],
  build({ image, thresh, maxval, type }) {
    const { float, min, max, white } = DEPTH_INFO[image.depth];
    const uniform = float ? f32 : i32;
    const step = { name: 'threshold', constants: { TYPE: type } };
    const src = { image };
    const uniforms = { maxval: uniform(saturate(maxval ?? white, image.depth)) };
    if (thresh === 'otsu') {
      checkParam(
        { type: 'image', depths: ['u8'], channels: [1], volumes: true },
        image,
        'for Otsu’s level, image',
      );
      const inputs = { src, level: { image: otsu(image), region: 'all' } } as const;
      return mapColor(image, { ...step, wgsl: found, inputs, uniforms });
    }
    const level = float ? thresh : Math.floor(thresh);
    return mapColor(image, {
      ...step,
      wgsl: fixed,
      inputs: { src },
      uniforms: {
        ...uniforms,
        level: uniform(clamp(level, min - 1, max)),
        under_range: i32(Number(level < min)),
        // OpenCV truncates i16 to 0 at a level below its range.
        cap: uniform(level < min && image.depth === 'i16' ? 0 : saturate(level, image.depth)),
      },
    });
  },
});
