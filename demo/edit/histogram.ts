import { calcHist, read, split } from 'wgcv';
import { beforeCurves, cachingFor } from './develop.ts';
import { framingOnly, type Edit } from './edit.ts';
import { frameOf, scaled } from './framing.ts';
import type { Picture, StageCache } from './stages.ts';

/** The long side of the image that the live histogram counts. */
const SAMPLE_SIDE = 512;
/** The share of pixels that auto levels may clip at each end. */
const CLIP = 0.001;

/** Red, green, blue and alpha counts for each of 256 levels. Transparent pixels do not count. */
function countLevels(image: Picture): Promise<Int32Array> {
  return read(calcHist(image, { mask: split(image)[3] }));
}

export async function histogramUnderCurves(
  photo: Picture,
  edit: Edit,
  stages: StageCache,
): Promise<Int32Array> {
  const frame = frameOf(photo, edit);
  const scale = Math.min(1, SAMPLE_SIDE / Math.max(frame.width, frame.height));
  const caching = cachingFor(photo, scale, scaled(frame, scale), stages.stage);
  return countLevels(beforeCurves(photo, edit, scale, caching));
}

/**
 * The black and white points that stretch the cropped photo, unless it is one colour. The `autoLevels` op would
 * measure each preview anew; numbers in the edit give every zoom and the export the same stretch.
 */
export async function findLevels(
  photo: Picture,
  edit: Edit,
): Promise<Pick<Edit, 'black' | 'white'> | undefined> {
  const counts = await countLevels(beforeCurves(photo, framingOnly(edit), 1));
  const ranges = [0, 1, 2].map((channel) => {
    let total = 0;
    const upTo = Array.from({ length: 256 }, (_, level) => (total += counts[4 * level + channel]));
    const clipped = Math.floor(total * CLIP);
    return {
      low: upTo.findIndex((sum) => sum > clipped),
      high: upTo.findIndex((sum) => sum >= total - clipped),
    };
  });
  if (ranges.every(({ low, high }) => low < 0 || low === high)) return undefined;
  return {
    black: Math.min(...ranges.map(({ low }) => low)),
    white: Math.max(...ranges.map(({ high }) => high)),
  };
}
