import { expect, test } from 'vitest';
import { crop, draw, explain, fromArray, gaussianBlur, load, read } from 'wgcv';
import { display } from '../../src/io/display.ts';
import { context, newContext, tiled } from '../support/context.ts';
import { bytesOf, canvasOf, HAS_P3, largestDifference, pattern, pixelsOf, shownOn } from './pictures.ts';

const grey = (value, gpu = context) => fromArray(gpu, Uint8Array.of(value), { width: 1, height: 1 });

test('sizes either kind of canvas and shows the picture, whole or in bands', async () => {
  const pixels = pattern(130, 200, true);
  const jpeg = await canvasOf(pixels).convertToBlob({ type: 'image/jpeg' });
  // The second context takes over each canvas from the first.
  for (const canvas of [document.createElement('canvas'), new OffscreenCanvas(1, 1)]) {
    for (const gpu of [context, tiled]) {
      const photo = await load(gpu, jpeg);
      const part = crop(photo, { x: 3, y: 5, width: 65, height: 190 });
      for (const image of [photo, part, await load(gpu, pixels)]) {
        expect(await draw(image, canvas)).toBe(true);
        expect([canvas.width, canvas.height]).toEqual([image.width, image.height]);
        expect(largestDifference(shownOn(canvas), await read(image))).toBe(0);
      }
    }
  }
});

test('transparency and Display P3 reach the canvas', async () => {
  const canvas = new OffscreenCanvas(1, 1);
  await draw(await load(context, pixelsOf([200, 100, 50, 128])), canvas);
  expect(largestDifference(shownOn(canvas), [200, 100, 50, 128])).toBeLessThan(2);
  const reds = pixelsOf([255, 0, 0, 255, 240, 0, 0, 255], 'display-p3');
  await draw(await load(context, reds), canvas);
  if (HAS_P3) expect(bytesOf(shownOn(canvas, 'display-p3'))).toEqual(bytesOf(reds));
  // A browser without it must get the same colour in sRGB, not the same numbers.
  await draw(await load(context, pixelsOf([200, 100, 50, 255], 'display-p3')), canvas);
  expect(largestDifference(shownOn(canvas), [215, 93, 31, 255])).toBeLessThan(2);
});

test('draws on a visible canvas, in the format that the browser prefers', async () => {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const picture = await load(context, pixelsOf([200, 100, 50, 255]));
  for (let frame = 0; frame < 3; frame++) {
    expect(await draw(picture, canvas)).toBe(true);
    await new Promise(requestAnimationFrame);
  }
  expect(canvas.getContext('webgpu').getConfiguration().format).toBe(
    navigator.gpu.getPreferredCanvasFormat(),
  );
  canvas.remove();
});

test('calls never pile up, and pin their inputs', async () => {
  const gpu = await newContext();
  const canvas = new OffscreenCanvas(1, 1);
  const draws = [10, 20, 30, 40].map((value) => {
    const image = grey(value, gpu);
    const drawn = draw(image, canvas);
    image.dispose();
    return drawn;
  });
  await gpu.finish();
  expect(bytesOf(shownOn(canvas))).toEqual([40, 40, 40, 255]);
  expect(await Promise.all(draws)).toEqual([true, false, false, true]);
  expect(gpu.stats()).toMatchObject({ liveBytes: 0, dispatches: 2 });
});

test('a failed draw does not hold up the next', async () => {
  const gpu = await newContext();
  const canvas = new OffscreenCanvas(1, 1);
  const image = grey(1, gpu);
  gpu.dispose();
  const draws = await Promise.allSettled([draw(image, canvas), draw(grey(2), canvas)]);
  expect(draws).toMatchObject([{ reason: { code: 'disposed' } }, { value: true }]);
});

test('the display step fuses with the chain', () => {
  const blurred = gaussianBlur(grey(1), { ksize: 3 });
  expect(explain(display(blurred, undefined))).toHaveLength(explain(blurred).length);
});

test('refuses what it cannot show, and leaves the canvas alone', async () => {
  const narrow = await newContext({ limits: { maxTextureDimension2D: 16 } });
  const canvas = new OffscreenCanvas(5, 5);
  const volume = fromArray(context, new Uint8Array(2), { width: 1, height: 1, slices: 2 });
  const doubles = fromArray(context, new Float64Array(1), { width: 1, height: 1 });
  await expect(draw(await load(narrow, pattern(17, 1)), canvas)).rejects.toMatchObject({ code: 'limit' });
  await expect(draw(volume, canvas)).rejects.toThrow(/slice/);
  await expect(draw(doubles, canvas)).rejects.toThrow(/convertTo/);
  await expect(draw(grey(1), canvas, { range: [3, 3] })).rejects.toThrow(/range/);
  await expect(draw(grey(1), canvasOf(pattern(1, 1)))).rejects.toThrow(/'2d'/);
  await expect(draw(grey(1), null)).rejects.toMatchObject({ code: 'argument' });
  expect(canvas.width).toBe(5);
});
