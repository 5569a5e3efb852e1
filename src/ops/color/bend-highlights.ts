import wgsl from '../../../shaders/color/tone-map.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { mapColor } from '../../core/recipe.ts';
import { extentBy } from '../statistics/extent.ts';
import { curveOf } from './convert-color.ts';

/** Lands the peak of an f32 image on white. It stands apart from `toneMap`, so that `draw` bundles no photo op. */
export function bendHighlights(image: GpuImage): GpuImage {
  const inputs = { src: { image }, extent: { image: extentBy(image, true), region: 'all' } } as const;
  return mapColor(image, { name: 'toneMap', wgsl, inputs, uniforms: { curve: curveOf(image.colorSpace) } });
}
