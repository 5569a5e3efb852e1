import { defineOp } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { ALL_DEPTHS } from '../../core/format.ts';
import { view } from '../../core/recipe.ts';

export const crop = defineOp({
  name: 'crop',
  help: 'Cuts a rectangle out of the image. Earlier ops compute only the pixels that it needs.',
  depths: ALL_DEPTHS,
  params: {
    x: {
      type: 'i32',
      min: 0,
      default: 0,
      help: 'The rectangle’s left edge, in pixels from the left of the image.',
    },
    y: {
      type: 'i32',
      min: 0,
      default: 0,
      help: 'The rectangle’s top edge, in pixels from the top of the image.',
    },
    width: { type: 'i32', min: 1, help: 'The width of the result, in pixels.' },
    height: { type: 'i32', min: 1, help: 'The height of the result, in pixels.' },
  },
  example: (image) => [
    image,
    { x: image.width >> 3, y: 0, width: Math.ceil(image.width * 0.75), height: image.height },
  ],
  build({ image, x, y, width, height }) {
    if (x + width > image.width) throw mustBe('x + width', `at most the image's ${image.width}`, x + width);
    if (y + height > image.height)
      throw mustBe('y + height', `at most the image's ${image.height}`, y + height);
    return view(image, { width, height }, x, y);
  },
});
