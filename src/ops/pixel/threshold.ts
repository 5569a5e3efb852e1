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
    help: 'The level to compare with, in stored units, or otsu to choose it automatically. A value equal to it counts as below.',
  },
  maxval: {
    type: 'f32',
    optional: true,
    slider: [0, 255],
    help: 'The value that binary and binary-inv give to selected pixels. The default is white, such as 255 in u8.',
  },
  type: {
    type: 'enum',
    values: THRESHOLD_TYPES,
    default: 'binary',
    help: 'With binary, values above the level become maxval and the rest 0. With tozero, only the rest change, to 0. The -inv types swap sides, and trunc caps values at the level.',
  },
} as const;

export const threshold: Op<Filter<typeof params, Exclude<Depth, 'f64'>>> = defineOp({
  name: 'threshold',
  help: 'Changes each value according to whether it is above a level. By default, it becomes white or black.',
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
