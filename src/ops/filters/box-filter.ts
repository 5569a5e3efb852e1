import { filterBorder, ksize } from '../../core/common-params.ts';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { box } from './box.ts';
import { DERIVATIVE_DEPTHS, type DerivativeDepth } from './derivative.ts';
import { linearFilter, type LinearFilter } from './linear-filter.ts';

const blurParams = { ksize, border: filterBorder } as const;

export const blur: Op<Filter<typeof blurParams, DerivativeDepth>> = defineOp({
  name: 'blur',
  help: 'Blurs by replacing each pixel with the mean of the window around it.',
  depths: DERIVATIVE_DEPTHS,
  params: blurParams,
  example: (image) => [image, { ksize: 15 }],
  build: ({ image, ...options }) =>
    box(image, { ...options, name: 'blur', depth: image.depth, normalize: true }),
});

const params = {
  ksize,
  depth: {
    type: 'enum',
    values: ['u8', 'u16', 'i16', 'i32', 'f32'],
    optional: true,
    help: 'The depth of the result. The default is the image’s own.',
  },
  normalize: { type: 'bool', default: true, help: 'Gives the window’s mean if true, and its sum if false.' },
  border: filterBorder,
} as const;

export const boxFilter: Op<LinearFilter<typeof params, DerivativeDepth | 'i32'>> = defineOp({
  name: 'boxFilter',
  help: 'Replaces each pixel with the mean or the sum of the window around it.',
  depths: DERIVATIVE_DEPTHS,
  params,
  example: (image) => [image, { ksize: 15 }],
  build: ({ image, ...options }) =>
    linearFilter(image, options, options.normalize, (source, depth) =>
      box(source, { ...options, name: 'boxFilter', depth }),
    ),
});
