import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { pageSize } from '../../src/ops/pages/page-size.ts';
import { decode, encodePng, startDemo, type User } from '../support/demo.ts';

const [WIDTH, HEIGHT] = [600, 500];
/** How far the page's top corners are from the photo's sides. Its others are a tenth from them. */
const TOP_INSET = 0.5 - 0.4 / 1.4;
const CORNERS: [number, number][] = [
  [TOP_INSET, 0.1],
  [1 - TOP_INSET, 0.1],
  [0.9, 0.9],
  [0.1, 0.9],
];
const DESK = [20, 60, 20];
const PAPER = [240, 230, 210];
const INK = [120, 30, 30];

const inBlock = (u: number, v: number) => u > 0.1 && u < 0.3 && v > 0.65 && v < 0.9;
const hasInk = (u: number, v: number) =>
  inBlock(u, v) || (u > 0.1 && u < 0.9 && [0.2, 0.5].some((line) => Math.abs(v - line) < 0.012));
/** Paper in this shadow is less red than ink in the light. */
const lightAt = (u: number) => 1 - 0.6 * Math.min(1, Math.max(0, (u - 0.45) / 0.15));

/** A page with two ruled lines and a solid block, leaning away from the camera, with its right side in shadow. */
function photographed(x: number, y: number) {
  const depth = 2.8 / ((y + 0.5) / HEIGHT + 1.9);
  const [u, v] = [0.5 + (((x + 0.5) / WIDTH - 0.5) * depth) / 0.8, (1.4 - depth) / 0.4];
  if (Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) > 0.51) return [...DESK, 255];
  return [...(hasInk(u, v) ? INK : PAPER).map((value) => Math.round(value * lightAt(u))), 255];
}

let demo: Awaited<ReturnType<typeof startDemo>>;
let user: User;
type Image = Awaited<ReturnType<typeof decode>>;

beforeAll(async () => {
  demo = await startDemo();
  user = await demo.visit({ view: 'scan', viewport: { width: 1000, height: 640 }, hasTouch: true });
});
afterAll(() => demo.stop());

const flatPage = () => user.page.getByRole('img', { name: 'Flat page' });
const handle = (name: string) => user.page.getByRole('button', { name: `${name} corner` });
const preview = async () => decode(await flatPage().screenshot({ style: '.app-messages { display: none }' }));
const exported = async () => decode((await user.download('Export PNG')).bytes);
const at = (image: Image, u: number, v: number) =>
  image.at(Math.floor(u * image.width), Math.floor(v * image.height)).slice(0, 3);

function expectColor(image: Image, u: number, v: number, color: number[], tolerance = 2) {
  const errors = at(image, u, v).map((value, channel) => Math.abs(value - color[channel]));
  expect(Math.max(...errors), `at ${u}, ${v}`).toBeLessThanOrEqual(tolerance);
}

async function onPhoto(x: number, y: number) {
  const box = (await user.page.getByRole('img', { name: 'Photo' }).boundingBox())!;
  return { x: box.x + x * box.width, y: box.y + y * box.height };
}

async function drag(name: string, toX: number, toY: number) {
  const { x, y } = await onPhoto(toX, toY);
  await handle(name).hover();
  await user.page.mouse.down();
  await user.page.mouse.move(x, y, { steps: 2 });
  await user.page.mouse.up();
  await user.waitUntilIdle();
}

test('opens on a sample page with the shadow gone, and comes back after a lost device', async () => {
  await user.press('Rotate left');
  const before = await preview();
  for (let along = 0.02; along < 1; along += 0.04) expectColor(before, along, 0.96, [255, 255, 255]);
  const dark = before.data.filter((value) => value < 128).length / before.data.length;
  expect(dark).toBeGreaterThan(0.02);
  expect(dark).toBeLessThan(0.15);

  await user.loseDevice();
  expect(await user.countDevices()).toBe(2);
  expect((await preview()).data.equals(before.data)).toBe(true);
});

test('finds the page by itself, and flattens it to its true proportions or to a paper’s', async () => {
  await user.open({ 'letter.v2.png': await encodePng(WIDTH, HEIGHT, photographed) });
  const [found, corner] = [await user.placeIn(handle('Top left')), await onPhoto(TOP_INSET, 0.1)];
  expect(Math.hypot(found.x - corner.x, found.y - corner.y)).toBeLessThan(6);
  const truth = pageSize(
    CORNERS.map(([x, y]) => ({ x: x * WIDTH, y: y * HEIGHT })),
    { width: WIDTH, height: HEIGHT },
  );
  const measured = await exported();
  expect(measured.width / measured.height).toBeCloseTo(truth.width / truth.height, 1);

  await user.choose('Paper', 'A4');
  const { bytes } = await user.download('Export PNG');
  const { width, height, density } = await sharp(bytes).metadata();
  expect(Math.max(width, height) / Math.min(width, height)).toBeCloseTo(297 / 210, 2);
  expect(Math.max(width, height) / density!).toBeCloseTo(297 / 25.4, 0);
  await user.press('Undo');
});

test('corners follow the mouse under a magnifier, and the keyboard, and each move can be undone', async () => {
  await user.choose('Mode', 'Colour');
  await handle('Top left').hover();
  await user.page.mouse.down();
  const { x, y } = await onPhoto(TOP_INSET - 0.01, 0.09);
  await user.page.mouse.move(x, y + 1);
  await user.waitUntilIdle();
  const magnified = await decode(await user.find('Magnified corner', 'img').screenshot());
  expect([at(magnified, 0.3, 0.3), at(magnified, 0.75, 0.75)]).toEqual([DESK, PAPER]);
  await user.page.mouse.up();
  expect(await user.find('Magnified corner', 'img').count()).toBe(0);

  for (const [index, name] of ['Top left', 'Top right', 'Bottom right', 'Bottom left'].entries())
    await drag(name, ...CORNERS[index]);
  const before = await user.placeIn(handle('Top right'));
  await handle('Top right').press('Shift+ArrowLeft');
  expect((await user.placeIn(handle('Top right'))).x).toBeLessThan(before.x - 4);
  await user.type('Control+z');
  await user.reload();
  expect(await user.placeIn(handle('Top right'))).toEqual(before);

  const { name, bytes } = await user.download('Export PNG');
  const page = await decode(bytes);
  expect(name).toBe('letter.v2-scan.png');
  for (const image of [page, await preview()]) {
    for (const v of [0.02, 0.17, 0.23, 0.47, 0.53, 0.98]) expectColor(image, 0.15, v, PAPER);
    for (const v of [0.2, 0.5]) expectColor(image, 0.15, v, INK, 12);
    expectColor(image, 0.98, 0.02, [96, 92, 84]);
  }
});

test('evened grey is alike in light and shadow', async () => {
  await user.choose('Mode', 'Evened grey');
  const page = await exported();
  for (const image of [page, await preview()]) {
    for (let u = 0.02; u < 1; u += 0.04) expectColor(image, u, 0.35, [255, 255, 255]);
    for (const u of [0.2, 0.52, 0.8]) expectColor(image, u, 0.5, [33, 33, 33], 16);
  }
});

test('black and white keeps the ink and nothing else', async () => {
  await user.choose('Mode', 'Black and white');
  const page = await exported();
  expect(new Set(page.data)).toEqual(new Set([0, 255]));
  let wrong = 0;
  for (let y = 0; y < page.height; y++) {
    for (let x = 0; x < page.width; x++) {
      const [u, v] = [(x + 0.5) / page.width, (y + 0.5) / page.height];
      const around = [-0.006, 0.006].flatMap((du) => [-0.006, 0.006].map((dv) => hasInk(u + du, v + dv)));
      if (!around.includes(page.at(x, y)[0] === 0)) wrong++;
    }
  }
  expect(wrong).toBe(0);
});

test('rotates clockwise, and exports a JPEG', async () => {
  const upright = await exported();
  await user.press('Rotate right');
  const { name, bytes } = await user.download('Export JPEG');
  const page = await decode(bytes);
  expect([name, bytes.readUint16BE(), page.width, page.height]).toEqual([
    'letter.v2-scan.jpg',
    0xffd8,
    upright.height,
    upright.width,
  ]);
  for (const image of [page, await preview()]) {
    expectColor(image, 0.8, 0.7, [0, 0, 0], 12);
    expectColor(image, 0.2, 0.7, [255, 255, 255]);
  }
});

test('crossed or collapsed corners get a hint in place of a page', async () => {
  for (const [x, y, hint] of [
    [0.99, 0.6, 'The corners are crossed'],
    [0.1, 0.9, 'Spread the corners out'],
  ] as const) {
    await drag('Top left', x, y);
    expect(await user.page.getByText(hint).isVisible()).toBe(true);
    expect(await flatPage().isVisible()).toBe(false);
    expect(await user.page.getByRole('button', { name: 'Export PNG' }).isDisabled()).toBe(true);
    await user.press('Undo');
    expect(await flatPage().isVisible()).toBe(true);
  }
});

test('on a phone, a finger moves a corner and a switch shows the page', async () => {
  await user.page.setViewportSize({ width: 390, height: 844 });
  await user.press('Corners');
  expect(await flatPage().isVisible()).toBe(false);
  await user.swipe([await onPhoto(0.9, 0.9), await onPhoto(1.02, 0.9)]);
  expect((await user.placeIn(handle('Bottom right'))).x).toBeCloseTo((await onPhoto(1, 0.9)).x, 0);
  await user.press('Result');
  expectColor(await preview(), 0.2, 0.5, [255, 255, 255]);
  expect([await user.message(), user.uncaught]).toEqual(['', []]);
});
