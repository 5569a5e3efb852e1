import { defineOp } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { ALL_DEPTHS } from '../../core/format.ts';
import { view } from '../../core/recipe.ts';

export const crop = defineOp({
  name: 'crop',
  help: 'A rectangle of the image, as an image of its own. Only what it shows is computed.',
  depths: ALL_DEPTHS,
  params: {
    x: { type: 'i32', min: 0, default: 0, help: 'The left edge.' },
    y: { type: 'i32', min: 0, default: 0, help: 'The top edge.' },
    width: { type: 'i32', min: 1, help: 'The width.' },
    height: { type: 'i32', min: 1, help: 'The height.' },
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
