import * as common from '../../core/common-params.ts';
import { defineOp } from '../../core/define-op.ts';
import { mustBe, WgcvError } from '../../core/errors.ts';
import { roundHalfEven } from '../../core/format.ts';
import { MAX_KERNEL_SIZE } from '../../core/limits.ts';
import { view } from '../../core/recipe.ts';
import { gaussianTaps, quantise } from './gaussian-taps.ts';
import { wideGaussian } from './gaussian-wide.ts';
import { separable } from './separable.ts';

/** Above this sigma, with no `ksize`, u8 is blurred on a coarser grid. */
const WIDEST_EXACT = 10;

export const gaussianBlur = defineOp({
  name: 'gaussianBlur',
  help: 'Blurs with a Gaussian. Give sigma, ksize or both.',
  depths: ['u8', 'u16', 'i16', 'f32'],
  params: {
    sigma: {
      type: 'pair',
      min: 0,
      optional: true,
      slider: [0, 30],
      help: 'The standard deviation in pixels: a number, or [x, y]. Higher values blur more, and 0 without ksize changes nothing.',
    },
    ksize: { ...common.ksize, odd: true, optional: true },
    border: common.filterBorder,
  },
  example: (image) => [image, { sigma: 3 }],
  build({ image, sigma, ksize, border }) {
    if (!sigma && !ksize) throw new WgcvError('argument', 'give sigma, ksize or both');
    const fixedPoint = image.depth === 'u8';
    const reach = fixedPoint ? 6 : 8;
    const widest = ksize ? 0 : Math.max(...sigma!);
    if (widest * reach + 1 > MAX_KERNEL_SIZE) {
      throw mustBe('sigma', `at most ${Math.floor((MAX_KERNEL_SIZE - 1) / reach)}`, widest, 'limit');
    }
    if (fixedPoint && widest > WIDEST_EXACT) return wideGaussian(image, sigma!, border);
    const [tapsX, tapsY] = (sigma ?? [0, 0]).map((deviation, axis) => {
      const taps = gaussianTaps(ksize?.[axis] ?? roundHalfEven(deviation * reach + 1) | 1, deviation);
      return fixedPoint ? quantise(taps, 256) : taps;
    });
    if (tapsX.length === 1 && tapsY.length === 1) return view(image);
    return separable(image, {
      name: 'gaussianBlur',
      tapsX,
      tapsY,
      border,
      averages: true,
      anySize: !ksize,
      scale: fixedPoint ? 2 ** -16 : 1,
      halvesUp: fixedPoint,
      between: fixedPoint ? 'u16' : 'f32',
    });
  },
});
