import type { Border } from '../../core/border.ts';
import type { Channels, Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options, Params } from '../../core/params.ts';
import { convertTo } from '../pixel/convert-to.ts';
import type { DerivativeDepth } from './derivative.ts';
import { filterColor } from './filter-color.ts';

/** A filter whose result has the depth that its options name, or else the input's. */
export type LinearFilter<P extends Params, Depths extends Depth = DerivativeDepth> = <
  From extends DerivativeDepth,
  C extends Channels,
  To extends Depths = From & Depths,
>(
  image: GpuImage<From, C>,
  options: Omit<Options<P>, 'depth'> & { readonly depth?: To | undefined },
) => GpuImage<NoInfer<To>, C>;

export interface Linear {
  readonly border: Border;
  readonly depth?: Depth | undefined;
  readonly delta?: number | undefined;
}

/** Whether the product of these kernels is a weighted mean. */
export function isAverage(...kernels: (readonly number[])[]): boolean {
  const total = kernels.reduce((product, taps) => product * taps.reduce((sum, tap) => sum + tap), 1);
  return Math.abs(total - 1) < 1e-5 && kernels.every((taps) => taps.every((tap) => tap >= 0));
}

/**
 * Gives a linear filter the rules for pictures. `filter` meets a picture only when it has to average one, at
 * the same depth and with no delta.
 */
export function linearFilter(
  image: GpuImage,
  { border, depth = image.depth, delta }: Linear,
  averages: boolean,
  filter: (source: GpuImage, depth: Depth, delta: number) => GpuImage,
): GpuImage {
  if (averages && depth === image.depth && delta === undefined) return filter(image, depth, 0);
  if (!averages || !mayShowThrough(image, border)) {
    return filterColor(image, (plain) => filter(plain, depth, delta ?? 0));
  }
  const floats = image.depth === 'f32' ? image : convertTo(image, { depth: 'f32', scale: 1 });
  return convertTo(filter(floats, 'f32', 0), { depth, scale: 1, offset: delta });
}

/** Whether an average of the image may meet a pixel that is not opaque. */
export function mayShowThrough(image: GpuImage, border: Border): boolean {
  return image.alpha && (!image.opaque || border === 'constant');
}
