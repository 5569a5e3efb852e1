import { readFile } from 'node:fs/promises';
import ExifReader from 'exifreader';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { decode, distance, encodePng, GREY, quadrants, startDemo, type User } from '../support/demo.ts';
import { makeDng, makeTiff } from '../support/photo-files.ts';

let demo: Awaited<ReturnType<typeof startDemo>>;
let user: User;

beforeAll(async () => {
  demo = await startDemo();
  user = await demo.visit();
  await user.unfold('Export');
});
afterAll(() => demo?.stop());
afterEach(() => expect(user.uncaught).toEqual([]));

const fetched = (library: RegExp) => user.requests.some((url) => library.test(url));
const speckled = (width: number, height: number) =>
  encodePng(width, height, (x, y) => [(x * y * 7) % 251, (x * 13) % 241, 90, 255]);
/** Above white on the right. */
const raw = () => Buffer.from(makeDng((x) => Array(3).fill(x < 48 ? 0.18 : 1.6)));

async function enter(field: string, text: string) {
  await user.find(field, 'spinbutton').fill(text);
  await user.waitUntilIdle();
}

/** A visitor whose screen answers yes to one media query. */
function visitWith(feature: string) {
  const before = `const ask = matchMedia; globalThis.matchMedia = (query) => ask(query.includes('${feature}') ? 'all' : query);`;
  return demo.visit({ before });
}

test('opens 16-bit TIFF, HEIC and RAW, and fetches each decoder only when it is needed', async () => {
  const data = Uint16Array.from({ length: 40 * 30 * 3 }, (_, index) => 30_000 + index);
  await user.open({ 'deep.tif': Buffer.from(makeTiff({ data, width: 40, height: 30, channels: 3 })) });
  const { bytes } = await user.exported('16-bit PNG');
  const kept = await sharp(bytes, { ignoreIcc: true })
    .toColorspace('rgb16')
    .raw({ depth: 'ushort' })
    .toBuffer();
  expect(new Uint16Array(kept.buffer, kept.byteOffset, data.length)).toEqual(data);
  expect([fetched(/libheif-bundle/), fetched(/libraw/)]).toEqual([false, false]);

  await user.open({ 'ramp.heic': await readFile(new URL('../files/ramp.heic', import.meta.url)) });
  expect(await user.shown()).toMatchObject({ width: 100, height: 150 });
  expect([fetched(/libheif-bundle/), fetched(/libraw/)]).toEqual([true, false]);

  await user.open({ 'chart.dng': raw() });
  expect(distance((await user.shown()).at(20, 30), [118, 118, 118, 255])).toBeLessThanOrEqual(1);
  expect((await user.exported('JPEG')).bytes.includes('hdrgm')).toBe(true);
  await user.press('Keep HDR, if the photo has it', 'checkbox');
  expect((await user.exported('JPEG')).bytes.includes('hdrgm')).toBe(false);
});

test('an HDR screen gets a canvas that goes above white', async () => {
  const visitor = await visitWith('dynamic-range');
  const mode = () =>
    visitor.page
      .locator('canvas')
      .evaluate((canvas: any) => canvas.getContext('webgpu').getConfiguration().toneMapping.mode);
  expect(await mode()).toBe('standard');
  await visitor.open({ 'chart.dng': raw() });
  expect([await mode(), await visitor.message()]).toEqual(['extended', '']);
  await visitor.page.close();
});

test('the same file and look give the same export on a Display P3 screen', async () => {
  const files: Buffer[] = [];
  const visitor = await visitWith('color-gamut');
  for (const each of [user, visitor]) {
    await each.open({ 'quadrants.png': await quadrants() });
    await each.unfold('Effects');
    await each.choose('Look', 'Teal and orange');
    files.push((await each.exported()).bytes);
  }
  expect(files[0].equals(files[1])).toBe(true);
  await visitor.page.close();
});

test('an export keeps the metadata, and the place only when asked', async () => {
  const exif = {
    IFD0: { Artist: 'The author' },
    IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 0/1' },
  };
  await user.open({
    'tagged.jpg': await sharp(await quadrants())
      .withExif(exif)
      .jpeg()
      .toBuffer(),
  });
  const tags = async () => {
    const { Artist, GPSLatitude } = ExifReader.load((await user.exported('JPEG')).bytes);
    return [Artist?.description, GPSLatitude?.description];
  };
  expect(await tags()).toEqual(['The author', undefined]);
  await user.press('Keep the place too', 'checkbox');
  expect(await tags()).toEqual(['The author', 51.5]);
  await user.press('Keep the date, camera and credit', 'checkbox');
  expect(await tags()).toEqual([undefined, undefined]);

  await user.choose('Colour space', 'Display P3');
  const wide = await user.exported('JPEG');
  expect((await sharp(wide.bytes, { ignoreIcc: true }).raw().toBuffer())[0]).toBeLessThan(
    wide.at(0, 0)[0] - 8,
  );
  await user.choose('Colour space', 'Automatic');
});

test('an export keeps to a size and a byte limit, or gives advice that the next success clears', async () => {
  await user.open({ 'speckled.png': await speckled(300, 200) });
  expect((await user.exported('JPEG')).bytes.length).toBeGreaterThan(10_000);
  await enter('Largest file, kB', '10');
  expect((await user.exported('JPEG')).bytes.length).toBeLessThanOrEqual(10_000);
  await enter('Largest file, kB', '1');
  await user.press('Export JPEG');
  expect(await user.message()).toContain('It does not fit in 1 kB at any quality');
  await enter('Largest file, kB', '');

  await user.open({ 'long.png': await speckled(20_000, 2) });
  await user.choose('Format', 'WebP');
  await user.press('Export WebP');
  expect(await user.message()).toBe(
    '“long.png” could not be exported. WebP holds at most 16,383 pixels a side. Set a shorter long side, or choose another format.',
  );
  await enter('Long side, pixels', '1000');
  expect(await user.exported('WebP')).toMatchObject({ width: 1000, height: 1 });
  expect(await user.message()).toBe('');
  await enter('Long side, pixels', '');
});

test('a cancelled export saves nothing, and one that a GPU restart cuts off is done again', async () => {
  await user.open({ 'grey.png': await encodePng(60, 40, () => GREY) });
  await user.choose('Format', 'PNG');
  const saved: string[] = [];
  user.page.on('download', (download) => saved.push(download.suggestedFilename()));
  const interrupted = (how: 'cancel' | 'lose') =>
    user.find('Export PNG').evaluate(async (button: HTMLElement, how) => {
      button.click();
      // Preact renders in a microtask, long before the GPU can answer.
      for (let turn = 0; turn < 20; turn++) await Promise.resolve();
      if (how === 'lose') Reflect.get(globalThis, 'devices').at(-1).destroy();
      else document.querySelector('progress')!.closest('div')!.querySelector('button')!.click();
    }, how);
  await interrupted('cancel');
  const [download] = await Promise.all([user.page.waitForEvent('download'), interrupted('lose')]);
  await user.waitUntilIdle();
  expect((await decode(await readFile(await download.path()))).at(9, 9)).toEqual(GREY);
  expect([saved, await user.countDevices(), await user.message()]).toEqual([['grey-edited.png'], 2, '']);
});

test('copies an edit to several photos, and exports them together', async () => {
  await user.open({
    'one.png': await encodePng(50, 40, () => GREY),
    'one.tif': await encodePng(30, 20, () => GREY),
  });
  await user.unfold('Crop and rotate');
  await user.press('Rotate left');
  await user.slide('Exposure', 1);
  for (const name of ['one.png', 'one.tif']) await user.press(`Select ${name}`, 'checkbox');
  await user.press('Copy this edit to 2 photos');
  const files = unzipSync((await user.download('Export 2 photos')).bytes);
  const images = await Promise.all(Object.values(files).map((bytes) => decode(Buffer.from(bytes))));
  expect(Object.keys(files)).toEqual(['one-edited.png', 'one-edited (2).png']);
  expect(images.map(({ width }) => width)).toEqual([20, 50]);
  for (const { at } of images) expect(distance(at(5, 5), [165, 165, 165, 255])).toBeLessThanOrEqual(1);

  await user.press('Merge 2 exposures');
  expect(await user.message()).toMatch(/could not be merged. “one.\w+” does not line up/);
  for (const name of ['one.png', 'one.tif']) await user.press(`Select ${name}`, 'checkbox');
});

test('merges a hand-held bracket into a new photo', async () => {
  const light = (x: number, y: number) =>
    0.5 +
    0.22 * Math.tanh(4 * (Math.sin(x / 5 + 3 * Math.sin(y / 17)) + Math.sin(y / 4 + 2 * Math.sin(x / 13)))) +
    0.2 * Math.tanh(5 * Math.sin((x * y) / 500));
  const shot = (gain: number, shift: number) =>
    encodePng(200, 150, (x, y) => [...Array(3).fill(255 * gain * light(x + shift, y)), 255]);
  await user.open({ 'dark.png': await shot(0.6, 5), 'bright.png': await shot(1, 0) });
  for (const name of ['dark.png', 'bright.png']) await user.press(`Select ${name}`, 'checkbox');
  await user.press('Merge 2 exposures');
  expect(await user.page.getByRole('banner').textContent()).toContain('bright-merged.png');
  const { at } = await user.shown();
  const ghosts = Array.from({ length: 180 }, (_, x) =>
    Math.abs(at(x + 10, 70)[0] - 0.8 * 255 * light(x + 10, 70)),
  );
  expect(Math.max(...ghosts)).toBeLessThan(45);
});
