import { oneOf } from '../../core/check.ts';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { ALL_DEPTHS } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { view } from '../../core/recipe.ts';
import { orient } from '../layout/orient.ts';
import { sampleAffine } from './warp-affine.ts';
import { interpolates, WARP_DEPTHS } from './warp.ts';

/** Keeps a size that is whole but for rounding from losing or gaining a pixel. */
const SLACK = 1e-6;

const params = {
  degrees: {
    type: 'f32',
    slider: [-180, 180],
    help: 'The angle to turn clockwise, in degrees. Multiples of 90 lose no quality.',
  },
  fit: {
    type: 'enum',
    values: ['expand', 'crop'],
    default: 'expand',
    help: 'When the image ends up tilted, expand keeps all of it, and crop trims off the empty corners and keeps the aspect ratio.',
  },
} as const;

function turned(image: GpuImage, degrees: number, crops: boolean): GpuImage {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));
  const across = Math.abs(cos) * image.width + Math.abs(sin) * image.height;
  const down = Math.abs(sin) * image.width + Math.abs(cos) * image.height;
  const share = Math.min(image.width / across, image.height / down);
  const [width, height] = crops
    ? [image.width, image.height].map((side) => Math.max(1, Math.floor(share * side + SLACK)))
    : [across, down].map((side) => Math.ceil(side - SLACK));
  const [midX, midY] = [(width - 1) / 2, (height - 1) / 2];
  const x = (image.width - 1) / 2 - cos * midX - sin * midY;
  const y = (image.height - 1) / 2 + sin * midX - cos * midY;
  const border = crops ? 'replicate' : 'constant';
  const sampling = { interpolation: 'cubic', border, borderValue: [0, 0, 0, 0] } as const;
  return sampleAffine('rotate', image, [cos, sin, x, -sin, cos, y], { width, height }, sampling);
}

export const rotate: Op<Filter<typeof params>> = defineOp({
  name: 'rotate',
  help: 'Turns the image by any angle.',
  depths: ALL_DEPTHS,
  params,
  example: (image) => [image, { degrees: 90 }],
  build({ image, fit, ...given }) {
    const degrees = ((given.degrees % 360) + 360) % 360;
    if (degrees === 0) return view(image);
    if (degrees % 90 === 0) return orient('rotate', image, degrees > 90, degrees < 270, degrees !== 180);
    if (!interpolates(image))
      throw mustBe(
        'the depth',
        `${oneOf(WARP_DEPTHS)} for other than right angles`,
        image.depth,
        'unsupported',
      );
    return turned(image, degrees, fit === 'crop');
  },
});
