// What the controls need to know of the pixels.
import {
  calcHist,
  compare,
  convertTo,
  crop,
  meanStdDev,
  read,
  resize,
  split,
  whiteBalance,
  type Photo,
  type Point,
  type Size,
} from 'wgcv';
import { clamp } from '../../geometry.ts';
import type { Edit } from '../model/edit.ts';
import { cropIn } from '../model/framing.ts';
import { baseOf } from './base.ts';
import { tone } from './develop.ts';
import { uncached, type Floats } from './stages.ts';

/** The size of the copy that a histogram counts. */
const SAMPLE = { width: 512, height: 512, fit: 'inside', interpolation: 'nearest-exact' } as const;
/** The long side of the copy that auto levels measures. */
const LEVELS_SIDE = 2048;
/** The share of pixels that auto levels may clip at each end. */
const CLIP = 0.001;
/** A picked colour is the mean of a square with this share of the long side, so that noise does not decide it. */
const PICK_SHARE = 1 / 400;

/** Red, green, blue and alpha counts for each of 256 levels, as the curves get them. Transparent pixels do not count. */
function countLevels(base: Floats, photo: Size, edit: Edit): Promise<Int32Array> {
  const toned = convertTo(crop(tone(base, photo, edit, uncached), cropIn(base, edit.crop)), { depth: 'u8' });
  return read(calcHist(toned, { mask: compare(split(toned)[3], 0, { op: '>' }) }));
}

export function histogramOf(base: Floats, photo: Size, edit: Edit): Promise<Int32Array> {
  return countLevels(resize(base, SAMPLE), photo, edit);
}

/**
 * The black and white points that stretch the cropped photo, unless it is one colour. The `autoLevels` op would
 * measure each preview anew; numbers in the edit give every zoom and the export the same stretch.
 */
export async function findLevels(
  image: Photo['image'],
  edit: Edit,
): Promise<Pick<Edit, 'black' | 'white'> | undefined> {
  const scale = Math.min(1, LEVELS_SIDE / Math.max(image.width, image.height));
  const counts = await countLevels(baseOf(image, edit, scale, uncached), image, {
    ...edit,
    black: 0,
    white: 255,
  });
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

/** The photo's colour around a point, after the white balance for `neutral` if there is one. */
export async function colorAt(image: Photo['image'], at: Point, neutral: Edit['neutral']): Promise<number[]> {
  const side = Math.max(3, Math.round(PICK_SHARE * Math.max(image.width, image.height)));
  const [width, height] = [Math.min(side, image.width), Math.min(side, image.height)];
  const x = clamp(Math.round(at.x - width / 2), 0, image.width - width);
  const y = clamp(Math.round(at.y - height / 2), 0, image.height - height);
  const square = convertTo(crop(image, { x, y, width, height }), { depth: 'f32' });
  return (await meanStdDev(neutral ? whiteBalance(square, { neutral }) : square)).mean.slice(0, 3);
}
