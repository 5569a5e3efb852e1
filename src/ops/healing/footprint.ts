import wgsl from '../../../shaders/healing/survey.wgsl';
import { WgcvError } from '../../core/errors.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { boundsOf, intersection, union, type Rect } from '../../core/rect.ts';
import { deferred } from '../../run/deferred.ts';

/** The side of the blocks in which the host sees a mask. */
export const BLOCK = 16;
/** The bits of a block in the survey. */
const SOME_COVERED = 1;
const SOME_CLEAR = 2;

/** Where a mask lies. */
export interface Footprint {
  /** The blocks that it touches, joined along each row. */
  readonly spans: readonly Rect[];
  /** Holds those, as far as they are in the image. */
  readonly bounds: Rect;
  /** Every covered pixel has a clear one within this many pixels along each axis. */
  readonly depth: number;
}

export const scaleRect = ({ x, y, width, height }: Rect, factor: number): Rect => ({
  x: x * factor,
  y: y * factor,
  width: width * factor,
  height: height * factor,
});

function surveyOf(name: string, mask: GpuImage): GpuImage<'u8', 1> {
  const region = (tile: Rect): Rect => scaleRect(tile, BLOCK);
  const inputs = { mask: { image: mask, region, border: 'replicate' } } as const;
  return recipe(
    mask,
    { kind: 'map', name, wgsl, inputs, constants: { BLOCK, SOME_COVERED, SOME_CLEAR }, cost: BLOCK ** 2 },
    { width: Math.ceil(mask.width / BLOCK), height: Math.ceil(mask.height / BLOCK) },
  ) as GpuImage<'u8', 1>;
}

/** The greatest chessboard distance from a block to one with a clear pixel, by a sweep down and a sweep up. */
function deepestOf(surveyed: Uint8Array, touched: readonly number[], across: number): number {
  const distances = new Float32Array(surveyed.length);
  const buried = touched.filter((index) => !(surveyed[index] & SOME_CLEAR));
  for (const index of buried) distances[index] = Infinity;
  const sweep = (order: readonly number[], back: number): void => {
    for (const index of order) {
      const x = index % across;
      const from = (right: number, down: number): number =>
        x + right >= 0 && x + right < across
          ? 1 + (distances[index + down * across + right] ?? Infinity)
          : Infinity;
      distances[index] = Math.min(
        distances[index],
        from(back, 0),
        from(-1, back),
        from(0, back),
        from(1, back),
      );
    }
  };
  sweep(buried, -1);
  sweep(buried.toReversed(), 1);
  return buried.reduce((most, index) => Math.max(most, distances[index]), 0);
}

function spansOf(touched: readonly number[], across: number): Rect[] {
  const spans: { x: number; y: number; width: number; height: number }[] = [];
  touched.forEach((index, place) => {
    const x = index % across;
    if (x > 0 && touched[place - 1] === index - 1) spans.at(-1)!.width += BLOCK;
    else spans.push(scaleRect({ x, y: (index - x) / across, width: 1, height: 1 }, BLOCK));
  });
  return spans;
}

function footprintOf(mask: GpuImage, surveyed: Uint8Array): Footprint | undefined {
  const across = Math.ceil(mask.width / BLOCK);
  const touched: number[] = [];
  for (let index = 0; index < surveyed.length; index++)
    if (surveyed[index] & SOME_COVERED) touched.push(index);
  if (touched.length === 0) return undefined;
  const deepest = deepestOf(surveyed, touched, across);
  if (deepest === Infinity)
    throw new WgcvError('argument', 'the mask covers the whole image, which leaves nothing to copy from');
  const spans = spansOf(touched, across);
  return { spans, bounds: intersection(spans.reduce(union), boundsOf(mask))!, depth: (deepest + 1) * BLOCK };
}

/** What `mend` makes of the image once the host knows where the mask lies; the image itself if nowhere. */
export function whereMasked(
  name: string,
  image: GpuImage,
  mask: GpuImage,
  mend: (footprint: Footprint) => GpuImage,
): GpuImage {
  return deferred(name, image, surveyOf(name, mask), (surveyed) => {
    const footprint = footprintOf(mask, surveyed);
    return footprint ? mend(footprint) : image;
  });
}
