import type { Op, OptionsArg } from '../../core/define-op.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Params } from '../../core/params.ts';
import type { Mask } from '../masks/drawn.ts';
import { polygonMask } from '../masks/polygon-mask.ts';
import { PHOTO_DEPTHS, type PhotoDepth } from '../photo/retouch.ts';

// What `heal` and `inpaint` share.

export type MendingOp<P extends Params> = Op<
  <D extends PhotoDepth, C extends Channels>(
    image: GpuImage<D, C>,
    mask: Mask,
    ...options: OptionsArg<P>
  ) => GpuImage<D, C>
>;

export const MENDING = {
  depths: PHOTO_DEPTHS,
  args: {
    image: { type: 'image' },
    mask: { type: 'mask', help: 'The area to replace, which is wherever the mask is not 0.' },
  },
} as const;

/** A diamond in the middle, of up to 500 pixels across. */
export function spotOn(image: GpuImage): Mask {
  const [x, y] = [image.width >> 1, image.height >> 1];
  const radius = Math.min(250, x >> 2, y >> 2);
  const points = [
    { x: x - radius, y },
    { x, y: y - radius },
    { x: x + radius, y },
    { x, y: y + radius },
  ];
  return polygonMask(image, { points });
}
