import wgsl from '../../../shaders/layout/copy-make-border.wgsl';
import { opaqueWithBorder } from '../../core/border.ts';
import { borderValue, filterBorder } from '../../core/common-params.ts';
import { defineOp } from '../../core/define-op.ts';
import { ALL_DEPTHS, pixelBytes, pixelsToFill } from '../../core/format.ts';
import { recipe } from '../../core/recipe.ts';
import { shift, type Rect } from '../../core/rect.ts';
import { i32 } from '../../core/step.ts';

export const copyMakeBorder = defineOp({
  name: 'copyMakeBorder',
  help: 'Adds a border around the image.',
  depths: ALL_DEPTHS,
  params: {
    top: { type: 'i32', min: 0, default: 0, slider: [0, 200], help: 'The number of rows to add above.' },
    bottom: { type: 'i32', min: 0, default: 0, slider: [0, 200], help: 'The number of rows to add below.' },
    left: {
      type: 'i32',
      min: 0,
      default: 0,
      slider: [0, 200],
      help: 'The number of columns to add on the left.',
    },
    right: {
      type: 'i32',
      min: 0,
      default: 0,
      slider: [0, 200],
      help: 'The number of columns to add on the right.',
    },
    border: { ...filterBorder, default: 'constant' },
    borderValue,
  },
  example: (image) => [image, { top: 16, bottom: 16, left: 16, right: 16, border: 'reflect101' }],
  build({ image, top, bottom, left, right, border, borderValue: value }) {
    const region = (rect: Rect): Rect => shift(rect, -left, -top);
    const inputs = { src: { image, region, border, borderValue: value } };
    const run = pixelsToFill(pixelBytes(image) % 3 ? 16 : 4, image);
    const kernels = [{ wgsl, run, uniforms: { origin: i32(left, top) } }];
    return recipe(
      image,
      { kind: 'kernels', tiling: 'anywhere', name: 'copyMakeBorder', inputs, kernels },
      {
        width: left + image.width + right,
        height: top + image.height + bottom,
        opaque: opaqueWithBorder(image, border, value),
      },
    );
  },
});
