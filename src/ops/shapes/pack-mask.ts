import wgsl from '../../../shaders/shapes/pack-mask.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import type { Rect } from '../../core/rect.ts';
import { rowWords, WORD_PIXELS } from '../regions/forest.ts';

const pixelsOf = (words: Rect): Rect => ({
  ...words,
  x: words.x * WORD_PIXELS,
  width: words.width * WORD_PIXELS,
});

/** A bit for each nonzero pixel, 32 of a row to a word. */
export function packMask(mask: GpuImage): GpuImage<'i32', 1> {
  return recipe(
    mask,
    { kind: 'map', name: 'packMask', inputs: { src: { image: mask, region: pixelsOf } }, wgsl, cost: 32 },
    { width: rowWords(mask.width), depth: 'i32' },
  ) as GpuImage<'i32', 1>;
}
