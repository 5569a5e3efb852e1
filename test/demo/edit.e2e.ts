import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import {
  BLUE,
  decode,
  distance,
  encodePng,
  GREEN,
  GREY,
  quadrants,
  RED,
  startDemo,
  type User,
} from '../support/demo.ts';

/** Wider than the stage. The squares give the filters edges to work on. */
const wide = (x: number, y: number) => [40 + x / 5, 60 + y, ((x >> 5) + (y >> 5)) % 2 ? 170 : 90, 255];
const SWAP_RED_AND_BLUE = 'LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n';
/** An export is dithered, and the preview is not. */
const DITHER = 1;

let demo: Awaited<ReturnType<typeof startDemo>>;
let user: User;

beforeAll(async () => {
  demo = await startDemo();
  user = await demo.visit();
});
afterAll(() => demo?.stop());
beforeEach(async () => {
  await user.open({ 'quadrants.png': await quadrants() });
  await user.press('Reset everything');
});
afterEach(() => expect(user.uncaught).toEqual([]));

const colorAt = async (x: number, y: number) => (await user.shown()).at(x, y);

async function dragBy(name: string, role: 'button' | 'img' | 'slider', x: number, y: number) {
  const from = await user.placeIn(user.find(name, role));
  await user.drag(from, { x: from.x + x, y: from.y + y });
}

test('an edit shows, compares, undoes by gesture and exports', async () => {
  expect((await user.exported()).data.equals((await decode(await quadrants())).data)).toBe(true);
  await user.slide('Exposure', 1);
  const brighter = [165, 165, 165, 255];
  expect(await colorAt(90, 60)).toEqual(brighter);
  await user.press('Before');
  expect(await colorAt(90, 60)).toEqual(GREY);
  await user.press('Before');

  await dragBy('Contrast', 'slider', 100, 0);
  const punchy = await colorAt(90, 60);
  expect(punchy[0]).toBeGreaterThan(170);
  await user.type('Control+z');
  expect(await colorAt(90, 60)).toEqual(brighter);
  await user.type('Control+z', 'Control+Shift+z', 'Control+y');
  expect(await colorAt(90, 60)).toEqual(punchy);
  await user.press('Reset Contrast');

  const png = await user.exported();
  expect(png.name).toBe('quadrants-edited.png');
  expect(distance(png.data, (await user.shown()).data)).toBeLessThanOrEqual(DITHER);
  for (const [format, signature] of [
    ['JPEG', 'JFIF'],
    ['WebP', 'WEBP'],
  ]) {
    const file = await user.exported(format);
    expect(file.bytes.subarray(0, 16).includes(signature)).toBe(true);
    expect(distance(file.at(90, 60), brighter)).toBeLessThanOrEqual(2);
  }
});

test('a double click and a held key are each one step, and undo keeps the focus', async () => {
  await user.slide('Exposure', 0.8);
  const { x, y } = await user.placeIn(user.find('Exposure', 'slider'), 0.13);
  await user.page.mouse.dblclick(x, y);
  expect(await user.valueOf('Exposure')).toBe(0);
  await user.type('Control+z');
  expect(await user.valueOf('Exposure')).toBe(0.8);

  for (let repeat = 0; repeat < 5; repeat++) await user.page.keyboard.down('ArrowRight');
  await user.page.keyboard.up('ArrowRight');
  expect(await user.valueOf('Exposure')).toBe(0.9);
  await user.press('Undo');
  expect(await user.valueOf('Exposure')).toBe(0.8);

  await user.press('Redo');
  expect(await user.page.locator(':focus').getAttribute('aria-disabled')).toBe('true');
});

test('a bright sky fades to white, and does not turn cyan', async () => {
  await user.open({ 'sky.png': await encodePng(40, 30, () => [140, 175, 230, 255]) });
  await user.slide('Exposure', 1.5);
  const [red, green, blue] = await colorAt(9, 9);
  expect(red < green && green < blue - 10).toBe(true);
});

test('white balance is picked by pointer or by keyboard, and the mixer and grading reach their colours', async () => {
  await user.unfold('Colour', 'Colour mixer', 'Colour grading');
  await user.press('Pick white balance');
  await user.drag(await user.placeIn(user.find('Preview', 'img'), 0.2, 0.2));
  expect(new Set((await colorAt(30, 20)).slice(0, 3)).size).toBe(1);
  await user.press('As shot');
  await user.press('Pick white balance');
  await user.page.getByRole('application').focus();
  await user.type('Shift+ArrowRight', 'ArrowUp', 'ArrowUp', 'Space');
  expect(new Set((await colorAt(90, 20)).slice(0, 3)).size).toBe(1);
  await user.press('As shot');

  await user.choose('Colour to change', 'Green');
  await user.slide('Green saturation', -1);
  const mixed = await user.shown();
  expect([mixed.at(30, 20), new Set(mixed.at(90, 20).slice(0, 3)).size]).toEqual([RED, 1]);
  await user.slide('Midtones hue', 240);
  await user.slide('Midtones amount', 1);
  const [red, , blue] = await colorAt(90, 60);
  expect(blue - red).toBeGreaterThan(20);
});

test('curve points follow the pointer, the keys and typed numbers, and never cross', async () => {
  await user.unfold('Levels and curves');
  const plot = user.find('RGB curve', 'group');
  const points = () => plot.getByRole('slider').evaluateAll((all) => all.map((one) => one.ariaValueText));
  await user.drag(await user.placeIn(plot), await user.placeIn(plot, 1.05, -0.05));
  expect(await points()).toEqual(['in 0, out 0', 'in 254, out 255', 'in 255, out 255']);
  await user.type('Delete', 'Delete');
  expect(await points()).toEqual(['in 0, out 0', 'in 255, out 255']);

  await user.press('Add point');
  await user.type('Shift+ArrowUp', 'ArrowUp');
  expect((await points())[1]).toBe('in 128, out 139');
  expect(await plot.locator('polyline').getAttribute('points')).toContain(` 128,${255 - 139}.00 `);
  for (const [field, digits] of [
    ['In', '120'],
    ['Out', '200'],
  ]) {
    await user.find(field, 'spinbutton').selectText();
    await user.type(...digits.split(''), 'Enter');
  }
  expect(await colorAt(90, 60)).toEqual([200, 200, 200, 255]);
  await user.press('Reset curve');
  expect(await colorAt(90, 60)).toEqual(GREY);

  await user.press('Auto levels');
  expect(await colorAt(30, 20)).toEqual([255, 0, 0, 255]);
  await user.press('Levels and curves');
});

test('looks come from a list, a picker or a drop, each once and at full strength', async () => {
  await user.unfold('Effects');
  await user.choose('Look', 'Sepia');
  await user.slide('Look amount', 0);
  await user.choose('Look', 'Black and white');
  expect(new Set((await colorAt(30, 20)).slice(0, 3)).size).toBe(1);

  const cube = Buffer.from(SWAP_RED_AND_BLUE);
  await user.open({ '<b>.cube': cube }, 'Open a .cube file');
  expect(await colorAt(30, 20)).toEqual(BLUE);
  await user.slide('Look amount', 0.5);
  for (const [bytes, advice] of [
    [cube.subarray(0, 33), 'It is cut off. Download'],
    [await quadrants(), 'It is not a .cube file.'],
    [Buffer.from(SWAP_RED_AND_BLUE.replace('0 1 0', '0 0,5 0')), 'Its numbers have commas'],
  ] as const) {
    await user.open({ '<b>.cube': bytes }, 'Open a .cube file');
    expect(await user.message()).toContain(`“<b>.cube” could not be used as a look. ${advice}`);
  }
  expect(await colorAt(30, 20)).toEqual([120, 60, 120, 255]);

  await user.hand('drop', { '<b>.cube': Buffer.from(`\uFEFF${SWAP_RED_AND_BLUE}`, 'utf16le') });
  expect([await user.message(), await colorAt(30, 20)]).toEqual(['', BLUE]);
  expect(await user.page.getByRole('option', { name: '.cube' }).allTextContents()).toEqual(['<b>.cube']);
});

test('the crop follows drags, keys, presets and turns, and straightening leaves no empty corner', async () => {
  await user.unfold('Crop and rotate');
  await user.press('Crop');
  await dragBy('Crop top left corner', 'button', 48, 0);
  await user.find('Crop bottom edge').focus();
  await user.type('Shift+ArrowUp', 'Escape');
  await user.press('Rotate right');
  const turned = await user.exported();
  expect([turned.width, turned.height]).toEqual([72, 72]);
  expect([turned.at(32, 11), turned.at(32, 12), turned.at(31, 11), turned.at(31, 12)]).toEqual([
    RED,
    GREEN,
    BLUE,
    GREY,
  ]);

  await user.press('Reset everything');
  await user.slide('Straighten', 20);
  const { width, height, at } = await user.exported();
  expect([width, height]).toEqual([83, 55]);
  expect([at(0, 0), at(82, 0), at(0, 54), at(82, 54)]).toEqual([RED, GREEN, BLUE, GREY]);
  // Clockwise, so the upright border now leans to the right.
  expect(at(45, 0)).toEqual(RED);
});

test('while cropping, the preview inside the crop is the export, and Esc ends it from the list', async () => {
  await user.unfold('Crop and rotate', 'Effects');
  await user.choose('Aspect', '1:1');
  await user.slide('Vignette', 1);
  const [file, preview] = [await user.exported(), await user.shown()];
  expect([file.width, preview.width]).toEqual([80, 120]);
  expect(file.at(10, 10)[0]).toBeLessThan(RED[0] - 30);
  expect(distance(file.at(10, 10), preview.at(30, 10))).toBeLessThanOrEqual(DITHER);
  await user.find('Aspect', 'combobox').press('Escape');
  await user.waitUntilIdle();
  expect((await user.shown()).width).toBe(80);
});

test('the preview looks like the export when fitted, and is the export at 100%', async () => {
  await user.open({ 'wide.png': await encodePng(900, 128, wide) });
  await user.unfold('Effects', 'Detail', 'Lens');
  for (const name of ['Shadows', 'Sharpen', 'Blur', 'Vignette']) await user.slide(name, 0.6);
  await user.slide('Distortion', -0.05);
  const file = await user.exported();
  expect([file.width, file.height]).toEqual([900, 128]);

  const fitted = await user.shown();
  const step = file.width / fitted.width;
  expect(step).toBeGreaterThan(1.5);
  const errors = Array.from({ length: fitted.width }, (_, x) =>
    distance(fitted.at(x, 9), file.at(Math.floor((x + 0.5) * step), 16)),
  );
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(3);

  const expectPartAt = async (left: number) => {
    const part = await user.shown();
    expect([part.width, part.height]).toEqual([544, 128]);
    const row = (image: typeof part, from: number) =>
      Array.from({ length: 534 }, (_, x) => image.at(from + x, 40)).flat();
    // The stage's focus ring covers the first pixels.
    expect(distance(row(part, 5), row(file, left + 5))).toBeLessThanOrEqual(DITHER);
  };
  await user.press('100%');
  await expectPartAt(178);
  await dragBy('Preview', 'img', 101, 0);
  await expectPartAt(77);
  await user.type('ArrowRight');
  await expectPartAt(137);
  await user.page.mouse.wheel(0, 2000);
  await user.waitUntilIdle();
  expect((await user.shown()).data.equals(fitted.data)).toBe(true);
});
