import { afterAll, beforeAll, expect, test } from 'vitest';
import { startDemo, type User } from '../support/demo.ts';

const [WIDTH, HEIGHT] = [600, 500];
/** How far the page's top corners are from the photo's sides. Its others are where the handles start. */
const TOP_INSET = 0.5 - 0.4 / 1.4;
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
  if (Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) > 0.51) return [20, 60, 20, 255];
  return [...(hasInk(u, v) ? INK : PAPER).map((value) => Math.round(value * lightAt(u))), 255];
}

let demo: Awaited<ReturnType<typeof startDemo>>;
let user: User;
type Image = Awaited<ReturnType<typeof demo.decode>>;

beforeAll(async () => {
  demo = await startDemo();
  user = await demo.visit({ view: 'scan', viewport: { width: 1000, height: 640 }, hasTouch: true });
});
afterAll(() => demo.stop());

const flatPage = () => user.page.getByRole('img', { name: 'Flat page' });
const handle = (name: string) => user.page.getByRole('button', { name: `${name} corner` });
const preview = async () => demo.decode(await flatPage().screenshot());
const exported = async () => demo.decode((await user.download('Export PNG')).bytes);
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

test('flattens a photo between corners placed by mouse and by keyboard', async () => {
  await user.open('letter.v2.png', await demo.encodePng(WIDTH, HEIGHT, photographed));
  await user.choose('Mode', 'Colour');
  await drag('Top left', TOP_INSET, 0.1);
  for (let step = 0; step < 6; step++) await handle('Top right').press('Shift+ArrowLeft');
  for (let step = 0; step < 3; step++) await handle('Top right').press('ArrowRight');
  await user.waitUntilIdle();

  const { name, bytes } = await user.download('Export PNG');
  const page = await demo.decode(bytes);
  expect([name, page.width, page.height]).toEqual(['letter.v2-scan.png', 480, 406]);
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
  await user.press('Rotate right');
  const { name, bytes } = await user.download('Export JPEG');
  const page = await demo.decode(bytes);
  expect([name, bytes.readUint16BE(), page.width, page.height]).toEqual([
    'letter.v2-scan.jpg',
    0xffd8,
    406,
    480,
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
    await user.press('Reset corners');
    expect(await flatPage().isVisible()).toBe(true);
  }
});

test('on a phone, a finger moves a corner and a switch shows the page', async () => {
  await user.page.setViewportSize({ width: 390, height: 844 });
  await user.press('Corners');
  expect(await flatPage().isVisible()).toBe(false);
  const screen = await user.page.context().newCDPSession(user.page);
  await screen.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [await onPhoto(0.9, 0.9)],
  });
  await screen.send('Input.dispatchTouchEvent', {
    type: 'touchMove',
    touchPoints: [await onPhoto(1.02, 0.9)],
  });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await user.press('Result');
  expect(await user.page.getByText('404 × 540 pixels').isVisible()).toBe(true);
  expectColor(await preview(), 0.2, 0.5, [255, 255, 255]);
  expect([await user.message(), user.uncaught]).toEqual(['', []]);
});
