import type { GpuImage } from '../../core/image.ts';
import type { Values } from '../../core/params.ts';
import { mapColor } from '../../core/recipe.ts';
import { f32, type Code } from '../../core/step.ts';
import { gaussianTaps } from '../filters/gaussian-taps.ts';
import { linearFilter } from '../filters/linear-filter.ts';
import { separable } from '../filters/separable.ts';

export const DETAIL_PARAMS = {
  sigma: {
    type: 'f32',
    min: 0,
    limit: 500,
    default: 1,
    slider: [0, 10],
    help: 'The size of the detail to sharpen, in pixels.',
  },
  amount: {
    type: 'f32',
    min: 0,
    default: 1,
    slider: [0, 5],
    help: 'How strongly to sharpen. 0 changes nothing, and 1 doubles the detail.',
  },
  threshold: {
    type: 'f32',
    min: 0,
    default: 0,
    slider: [0, 50],
    help: 'Detail with less contrast than this, in stored units, is sharpened less or not at all. Raise it to avoid sharpening noise.',
  },
} as const;

/** A map of the image and its f32 Gaussian blur. */
export function addDetail(
  name: string,
  image: GpuImage,
  { sigma, amount, threshold }: Values<typeof DETAIL_PARAMS>,
  code: Code,
): GpuImage {
  const taps = gaussianTaps(Math.round(8 * sigma + 1) | 1, sigma);
  const filter = { name, border: 'reflect101', depth: 'f32', averages: true, anySize: true } as const;
  // Eight bits of fraction are enough for the row sums of bytes, and halve the memory that they move.
  const compact = { tapsX: taps.map((tap) => 256 * tap), scale: 1 / 256, between: 'u16' } as const;
  const blurred = linearFilter(image, filter, true, (source) =>
    separable(source, { ...filter, tapsX: taps, tapsY: taps, ...(source.depth === 'u8' && compact) }),
  );
  return mapColor(image, {
    name,
    wgsl: code.wgsl,
    inputs: { src: { image }, blurred: { image: blurred } },
    uniforms: { ...code.uniforms, amount: f32(taps.length > 1 ? amount : 0), threshold: f32(threshold) },
  });
}
