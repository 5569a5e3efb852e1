import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { startDemo } from '../support/demo.ts';

const [WIDTH, HEIGHT] = [120, 80];
const RED = [180, 60, 60, 255];
const GREEN = [60, 160, 80, 255];
const BLUE = [60, 80, 180, 255];
const GREY = [150, 150, 150, 255];
const QUARTERS = [RED, GREEN, BLUE, GREY];

const quarterAt = (x, y) => QUARTERS[Number(x >= WIDTH / 2) + 2 * Number(y >= HEIGHT / 2)];
const quartersOf = ({ width, height, at }) =>
  [1, 3].flatMap((row) => [1, 3].map((column) => at((column * width) >> 2, (row * height) >> 2)));
const sizeOf = ({ width, height }) => [width, height];
const distance = (a, b) => Math.max(...a.flat().map((value, i) => Math.abs(value - b.flat()[i])));

let demo, user, photo;
const shown = async () => demo.decode(await user.lookAtCanvas());
const exported = async (format = 'PNG') => demo.decode((await user.export(format)).bytes);

beforeAll(async () => {
  demo = await startDemo();
  photo = await demo.encodePng(WIDTH, HEIGHT, quarterAt);
  user = await demo.visit();
});
afterAll(() => demo?.stop());
afterEach(() => expect(user.uncaught).toEqual([]));

test('opens on a sample that is shown to fit and exported at full size', async () => {
  expect(await user.message()).toBe('');
  const preview = await shown();
  expect(preview.width).toBeLessThan(800);
  expect(new Set(preview.data).size).toBeGreaterThan(200);
  expect(sizeOf(await exported('JPEG'))).toEqual([1500, 1000]);
});

describe('with a photo open', () => {
  beforeEach(async () => {
    await user.press('Reset');
    await user.open('holiday.2.png', photo);
  });

  test('shows it, and exports the same pixels', async () => {
    expect(quartersOf(await shown())).toEqual(QUARTERS);
    const { name, bytes } = await user.export('PNG');
    expect(name).toBe('holiday.2-edited.png');
    expect(bytes.toString('latin1', 1, 4)).toBe('PNG');
    expect((await demo.decode(bytes)).data.equals((await demo.decode(photo)).data)).toBe(true);
  });

  test('size scales the export', async () => {
    await user.slide('Size', 50);
    const result = await exported();
    expect(sizeOf(result)).toEqual([60, 40]);
    expect(quartersOf(result)).toEqual(QUARTERS);
    expect(await user.page.locator('#dimensions').textContent()).toBe('60 × 40');
  });

  test('blur softens edges, follows its slider and does not outlive its photo', async () => {
    await user.slide('Blur', 1);
    expect((await exported()).at(55, 10)).toEqual(RED);
    await user.slide('Blur', 5);
    // A Gaussian of sigma 5 has 18.3% of its weight beyond 4.5 pixels on one side.
    const mixed = RED.map((value, i) => value + 0.183 * (GREEN[i] - value));
    expect(distance((await exported()).at(55, 10), mixed)).toBeLessThan(2);
    await user.open('grey.png', await demo.encodePng(WIDTH, HEIGHT, () => GREY));
    expect((await exported()).at(55, 10)).toEqual(GREY);
  });

  test('rotation turns clockwise and cuts nothing off', async () => {
    await user.slide('Rotation', 90);
    expect(quartersOf(await shown())).toEqual([BLUE, RED, GREY, GREEN]);
    const result = await exported();
    expect(sizeOf(result)).toEqual([HEIGHT, WIDTH]);
    expect([result.at(0, 0), result.at(HEIGHT - 1, WIDTH - 1)]).toEqual([BLUE, GREEN]);
  });

  test('empty corners are transparent in PNG and white in JPEG', async () => {
    await user.slide('Rotation', 45);
    expect((await exported()).at(2, 2)[3]).toBe(0);
    const { name, bytes } = await user.export('JPEG');
    expect(name).toBe('holiday.2-edited.jpg');
    expect(bytes.toString('hex', 0, 3)).toBe('ffd8ff');
    const result = await demo.decode(bytes);
    expect(distance([result.at(2, 2), result.at(62, 35)], [[255, 255, 255, 255], RED])).toBeLessThan(4);
  });

  test('brightness and contrast change the colours, and Reset undoes them', async () => {
    await user.slide('Brightness', 20);
    await user.slide('Contrast', 100);
    const expected = QUARTERS.map((color) => color.map((value) => Math.min(255, 2 * value - 128 + 20)));
    expect(quartersOf(await shown())).toEqual(expected);
    expect(quartersOf(await exported())).toEqual(expected);
    await user.press('Reset');
    expect(quartersOf(await shown())).toEqual(QUARTERS);
  });

  test('equalise spreads a dull photo from black to white', async () => {
    const greys = (levels) => levels.map((level) => [level, level, level, 255]);
    const dull = greys([100, 110, 120, 130]);
    await user.open(
      'dull.png',
      await demo.encodePng(WIDTH, HEIGHT, (x, y) => dull[QUARTERS.indexOf(quarterAt(x, y))]),
    );
    await user.press('Equalise', 'switch');
    expect(quartersOf(await shown())).toEqual(greys([0, 85, 170, 255]));
  });

  test('a bad file gets a message and leaves the picture and its edits', async () => {
    await user.slide('Rotation', 180);
    await user.open('<b>notes.jpg', Buffer.from('not a picture'));
    expect(await user.message()).toContain('“<b>notes.jpg” could not be opened. It is damaged');
    expect(quartersOf(await shown())).toEqual(QUARTERS.toReversed());
    expect(quartersOf(await exported())).toEqual(QUARTERS.toReversed());
    expect(await user.message()).toBe('');
  });

  test('a file name is shown as text', async () => {
    await user.open('<img src=x> & é.png', photo);
    expect(await user.page.locator('#name').textContent()).toBe('<img src=x> & é.png');
  });
});

test('fits a phone, even with a long file name', async () => {
  await user.open(`${'long'.repeat(40)}.png`, await demo.encodePng(600, 100, () => RED));
  await user.page.setViewportSize({ width: 360, height: 700 });
  await user.waitUntilIdle();
  expect(await user.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const { width, height } = await user.page.locator('canvas').boundingBox();
  expect(width).toBeLessThan(360);
  expect(width / height).toBeCloseTo(6, 0);
});

test('without WebGPU, says what is missing', async () => {
  const visitor = await demo.visit({ before: () => Reflect.deleteProperty(Navigator.prototype, 'gpu') });
  expect(await visitor.message()).toContain('WebGPU is not available');
  expect(await visitor.page.getByRole('button', { name: 'Export PNG' }).isDisabled()).toBe(true);
  expect(visitor.uncaught).toEqual([]);
});
