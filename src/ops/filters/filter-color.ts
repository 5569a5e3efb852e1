import wgsl from '../../../shaders/filters/carry-alpha.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { mapColor, view } from '../../core/recipe.ts';

/**
 * Runs `filter` on plain channels. A picture then gets its alpha back, rescaled to the result's depth, in the
 * store of the filter's last kernel.
 */
export function filterColor(image: GpuImage, filter: (plain: GpuImage) => GpuImage): GpuImage {
  if (!image.alpha) return filter(image);
  const color = filter(view(image, { alpha: false, opaque: false }));
  return mapColor(color, { name: 'carryAlpha', wgsl, inputs: { color: { image: color }, src: { image } } });
}
