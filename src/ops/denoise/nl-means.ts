import finish from '../../../shaders/denoise/nl-means-finish.wgsl';
import wgsl from '../../../shaders/denoise/nl-means.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { f32, type Kernel } from '../../core/step.ts';
import { copyMakeBorder } from '../layout/copy-make-border.ts';
import { PHOTO_DEPTHS, type PhotoDepth } from '../photo/retouch.ts';

const name = 'fastNlMeansDenoising';
const THREADS = 128;
const ROWS = 8;

const params = {
  h: {
    type: 'f32',
    default: 3,
    above: 0,
    slider: [1, 30],
    help: 'The strength, in stored units. Higher values remove more noise and more detail.',
  },
  templateWindowSize: {
    type: 'i32',
    default: 7,
    min: 1,
    limit: 13,
    help: 'The side of the patches that are compared, in pixels. An even number is raised by 1.',
  },
  searchWindowSize: {
    type: 'i32',
    default: 21,
    min: 1,
    limit: 51,
    help: 'The side of the area that is searched for similar patches, in pixels. An even number is raised by 1.',
  },
} as const;

export const fastNlMeansDenoising: Op<Filter<typeof params, PhotoDepth>> = defineOp({
  name: 'fastNlMeansDenoising',
  help: 'Removes noise by averaging each pixel with others whose surroundings look alike.',
  depths: PHOTO_DEPTHS,
  params,
  example: (image) => [image, { h: 10 }],
  build({ image, h, templateWindowSize, searchWindowSize }) {
    const [PATCH, REACH] = [templateWindowSize >> 1, searchWindowSize >> 1];
    const margin = PATCH + REACH;
    const area = (2 * PATCH + 1) ** 2;
    // OpenCV looks up the weights of bytes by a distance that has lost its low bits.
    const bin = 2 ** Math.ceil(Math.log2(area));
    const kernel: Kernel = {
      wgsl,
      run: 1,
      rows: ROWS,
      workgroup: [THREADS, 1],
      groups: (tile) => [Math.ceil(tile.width / (THREADS - 2 * PATCH)), Math.ceil(tile.height / ROWS)],
      constants: { PATCH, REACH },
      uniforms: {
        decay: f32(Math.min(Math.LOG2E / (h * h * area * (image.alpha ? 3 : image.channels)), 1e30)),
        bin: f32(bin),
        per_bin: f32(1 / bin),
      },
      cost: (2 * REACH + 1) ** 2 * (1 + PATCH / 3),
    };
    const padded = copyMakeBorder(image, {
      top: margin,
      bottom: margin,
      left: margin,
      right: margin,
      border: 'reflect101',
    });
    const src = { image: padded, region: (tile: Rect): Rect => grow(tile, 0, 0, 2 * margin, 2 * margin) };
    const means = recipe(
      image,
      { kind: 'kernels', tiling: 'anywhere', name, inputs: { src }, kernels: [kernel] },
      { depth: 'f32', alpha: false },
    );
    const inputs = { src: { image }, means: { image: means } };
    return recipe(image, { kind: 'map', name, wgsl: finish, inputs }, { opaque: image.opaque });
  },
});
