import wgsl from '../../../shaders/histogram/map-luma.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { mapColor } from '../../core/recipe.ts';

/** Passes a u8 image's luma through `table`, a 256 × 1 u8 image. Hues and a fourth channel stay. */
export function mapLuma(name: string, image: GpuImage, table: GpuImage): GpuImage {
  return mapColor(image, { name, wgsl, inputs: { src: { image }, table: { image: table, region: 'all' } } });
}
