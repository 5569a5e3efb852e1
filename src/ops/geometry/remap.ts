import planesWgsl from '../../../shaders/geometry/remap-planes.wgsl';
import rippleWgsl from '../../../shaders/geometry/remap-ripple.wgsl';
import wgsl from '../../../shaders/geometry/remap.wgsl';
import { cache } from '../../run/cache.ts';
import { checkParam } from '../../core/check.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options, Param } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import { borderParams, warp, WARP_DEPTHS, type Mapping } from './warp.ts';

/** For each pixel of the result, a position in the image: as two channels, or as `[mapX, mapY]`. */
export type PositionMap = GpuImage<'f32' | 'i16', 2> | readonly [GpuImage<'f32', 1>, GpuImage<'f32', 1>];

function parseMap(given: PositionMap, name: string): GpuImage[] {
  if (!Array.isArray(given)) {
    return [checkParam({ type: 'image', depths: ['f32', 'i16'], channels: [2] }, given, name) as GpuImage];
  }
  if (given.length !== 2) throw mustBe(name, 'a two-channel image, or [mapX, mapY]', given);
  const plane: Param = { type: 'image', depths: ['f32'], channels: [1] };
  const across = checkParam(plane, given[0], `${name}[0]`) as GpuImage;
  return [across, checkParam({ ...plane, same: ['size'] }, given[1], `${name}[1]`, across) as GpuImage];
}

const params = {
  interpolation: {
    type: 'enum',
    values: ['nearest', 'linear', 'cubic', 'lanczos4'],
    default: 'linear',
    help: 'How values between pixels are found.',
  },
  border: borderParams.border,
  borderValue: borderParams.borderValue,
} as const;

type Remap = <D extends (typeof WARP_DEPTHS)[number], C extends Channels>(
  image: GpuImage<D, C>,
  map: PositionMap,
  options?: Options<typeof params>,
) => GpuImage<D, C>;

export const remap: Op<Remap> = defineOp({
  name: 'remap',
  help: 'Takes each pixel from the position that a map gives. The result has the map’s size.',
  depths: WARP_DEPTHS,
  args: {
    image: { type: 'image' },
    map: {
      type: 'custom',
      parse: parseMap,
      help: 'The (x, y) to read for each pixel, as an image with two channels of f32 or i16, or as two f32 images, [mapX, mapY].',
    },
  },
  params,
  example: (image) => [
    image,
    cache(
      recipe(
        image,
        { kind: 'map', name: 'ripple', inputs: {}, wgsl: rippleWgsl },
        { depth: 'f32', channels: 2 },
      ),
    ),
  ],
  build({ image, map: [first, second], ...sampling }) {
    const code: Pick<Mapping, 'wgsl' | 'inputs'> = second
      ? { wgsl: planesWgsl, inputs: { across: { image: first }, down: { image: second } } }
      : { wgsl, inputs: { positions: { image: first } } };
    // At whole positions every interpolation gives the pixel itself.
    if (first.depth === 'i16') sampling.interpolation = 'nearest';
    return warp(image, { name: 'remap', width: first.width, height: first.height, ...code }, sampling);
  },
});
