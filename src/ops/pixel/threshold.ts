import wgsl from '../../../shaders/pixel/threshold.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { clamp, DEPTH_INFO, saturate, type Depth } from '../../core/format.ts';
import { mapColor } from '../../core/recipe.ts';
import { f32, i32 } from '../../core/step.ts';

const THRESHOLD_TYPES = ['binary', 'binary-inv', 'trunc', 'tozero', 'tozero-inv'] as const;

const params = {
  thresh: { type: 'f32', slider: [0, 255], help: 'The level. A value passes if it is strictly greater.' },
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
    const level = float ? thresh : Math.floor(thresh);
    const uniform = float ? f32 : i32;
    return mapColor(image, {
      name: 'threshold',
      inputs: { src: { image } },
      wgsl,
      constants: { TYPE: THRESHOLD_TYPES.indexOf(type) },
      uniforms: {
        level: uniform(clamp(level, min - 1, max)),
        under_range: i32(Number(level < min)),
        cap: uniform(saturate(level, image.depth)),
        maxval: uniform(saturate(maxval ?? white, image.depth)),
      },
    });
  },
});
