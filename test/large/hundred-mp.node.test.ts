import { expect, it } from 'vitest';
import {
  add,
  bitwiseNot,
  calcHist,
  crop,
  fromArray,
  gaussianBlur,
  read,
  resize,
  sum,
  warpAffine,
} from 'wgcv';
import { context, newContext } from '../support/context.ts';
import { expectClose, noise } from '../support/host.ts';
import { DEFAULT_BUDGET, DEFAULT_LIMITS, HUNDRED_MP } from '../support/planning.ts';

const { width, height } = HUNDRED_MP;
const ROW = width * 4;
/** The width of the strips that are compared, each of which crosses every seam between bands. */
const STRIP = 64;

function columns(data: Uint8Array, imageWidth: number, x: number, count: number) {
  const rows = data.length / (4 * imageWidth);
  const strip = new Uint8Array(rows * count * 4);
  for (let y = 0; y < rows; y++) {
    const start = (y * imageWidth + x) * 4;
    strip.set(data.subarray(start, start + count * 4), y * count * 4);
  }
  return { data: strip, width: count, height: rows, channels: 4, depth: 'u8' };
}

const edit = (image) => gaussianBlur(bitwiseNot(add(image, 20)), { ksize: 5 });
const shrink = (image) => resize(image, { scale: 0.25, interpolation: 'area' });
/** Moves by a fraction of a pixel, and down through the bands. */
const move = (image) => warpAffine(image, { matrix: [1, 0, 0.25, 0, 1, 700.5] });

it('takes 100 MP through the default limits and budget', async () => {
  // Each row starts at another place in the noise, so that a misplaced row shows.
  const pattern = noise({ width: ROW + height, height: 1, channels: 1, depth: 'u8' }).data;
  const data = new Uint8Array(ROW * height);
  for (let y = 0; y < height; y++) data.set(pattern.subarray(y, y + ROW), y * ROW);
  const gpu = await newContext({ limits: DEFAULT_LIMITS });
  const source = fromArray(gpu, data, { width, height, channels: 4 });

  const counts = new Int32Array(1024);
  for (let index = 0; index < data.length; index++) counts[data[index] * 4 + (index & 3)]++;
  expect(await read(calcHist(source))).toEqual(counts);
  const totals = [0, 0, 0, 0];
  counts.forEach((count, index) => (totals[index & 3] += count * (index >> 2)));
  expect(await sum(source)).toEqual(totals);

  // A strip fits one binding, so it is computed untiled. Its sides differ where they are not the image's.
  const moved = move(edit(source));
  const results = [await read(moved), await read(shrink(edit(source)))] as Uint8Array[];
  for (const x of [0, width / 2 - STRIP / 2 - 8, width - STRIP]) {
    const { data: pixels, depth: _, ...shape } = columns(data, width, x, STRIP);
    const strip = fromArray(context, pixels, { ...shape, channels: 4 });
    for (const [index, step] of [move, shrink].entries()) {
      const scale = index ? 4 : 1;
      const [left, right] = [x === 0 ? 0 : 4, x + STRIP === width ? STRIP : STRIP - 4].map(
        (side) => side / scale,
      );
      const untiled = crop(step(edit(strip)), { x: left, y: 0, width: right - left, height: height / scale });
      const actual = columns(results[index], width / scale, x / scale + left, right - left);
      expectClose(actual, { ...actual, data: await read(untiled) });
    }
    strip.dispose();
  }
  expect(gpu.stats().peakBytes).toBeLessThanOrEqual(DEFAULT_BUDGET);
  gpu.dispose();
});
