import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { encodePng, startDemo, type User } from '../support/demo.ts';

const [LEFT, RIGHT] = [
  [200, 40, 40, 255],
  [20, 220, 240, 255],
];

let demo: Awaited<ReturnType<typeof startDemo>>;
let user: User;

declare const streams: MediaStream[];
declare const counts: { frames: number; largeBuffers: number };

function trackCamera() {
  const { mediaDevices } = navigator;
  const open = mediaDevices.getUserMedia.bind(mediaDevices);
  Object.assign(globalThis, { streams: [], counts: { frames: 0, largeBuffers: 0 } });
  const createBuffer = Reflect.get(GPUDevice.prototype, 'createBuffer');
  GPUDevice.prototype.createBuffer = function (descriptor) {
    if (descriptor.size > 1e6) counts.largeBuffers++;
    return createBuffer.call(this, descriptor);
  };
  const getTexture = Reflect.get(GPUCanvasContext.prototype, 'getCurrentTexture');
  GPUCanvasContext.prototype.getCurrentTexture = function () {
    counts.frames++;
    return getTexture.call(this);
  };
  mediaDevices.getUserMedia = async (wanted) => streams[streams.push(await open(wanted)) - 1];
}

const openHalves = async () =>
  user.open({ '<b>halves.png': await encodePng(80, 60, (x) => (x < 40 ? LEFT : RIGHT)) });

beforeAll(async () => {
  demo = await startDemo(['--use-fake-device-for-media-stream', '--deny-permission-prompts']);
  user = await demo.visit({
    view: 'explore',
    before: trackCamera,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await openHalves();
});
afterEach(() => expect(user.uncaught).toEqual([]));
afterAll(() => demo?.stop());

const code = () => user.page.getByRole('region', { name: 'Code' }).innerText();
const table = (name: string) => user.page.getByRole('table', { name }).innerText();

async function pick(name: string) {
  await user.page.getByRole('searchbox').fill(name.toLowerCase());
  await user.page.getByRole('listbox', { name: 'Op' }).selectOption(name);
  await user.waitUntilIdle();
}

async function type(name: string, text: string) {
  await user.page.getByRole('textbox', { name }).fill(text);
  await user.waitUntilIdle();
}

/** The colours in the left and right halves of the canvas. */
async function halves() {
  const { width, height, at } = await user.shown();
  return [0.1, 0.9].map((along) => at(Math.round(width * along), height >> 2));
}

test('an op follows its controls, and shows its passes and code', async () => {
  await pick('inRange');
  await user.slide('lower', 0);
  expect((await halves()).map(([red]) => red)).toEqual([255, 0]);
  await user.press('Grey input', 'checkbox');
  await user.slide('lower', 100);
  expect((await halves()).map(([red]) => red)).toEqual([0, 255]);
  expect(await table('Passes')).toMatch(/inRange.*\d ms/);
  expect(await code()).toContain('load(gpu, picker.files[0])');
  expect(await code()).toContain('inRange(input, { lower: 100, upper: 200 })');
  await user.press('Copy the code');
  expect(await user.page.evaluate(() => navigator.clipboard.readText())).toBe(await code());
  await user.press('Grey input', 'checkbox');
});

test('controls give way to each other, and a failure leaves no stale picture or code', async () => {
  await pick('crop');
  await user.slide('x', 60);
  expect(await halves()).toEqual([RIGHT, RIGHT]);

  await pick('transform');
  await type('matrix', '[1, 2, 3, 4, 5, 6, 7]');
  expect(await user.message()).toMatch(/^transform: matrix/);
  expect(await user.page.locator('canvas:visible, pre').count()).toBe(0);
  await user.press('Back to the example');
  expect(await code()).toContain('transform(photo');
  await type('matrix', '[1,');
  await user.press('Back to the example');
  expect(
    JSON.parse(await user.page.getByRole('textbox', { name: 'matrix' }).inputValue()).length,
  ).toBeGreaterThan(2);
  expect(await user.message()).toBe('');
});

test('results may be several images, numbers or points', async () => {
  await pick('split');
  await user.choose('Show', 'result[2]');
  expect((await halves()).map(([red]) => red)).toEqual([LEFT[2], RIGHT[2]]);
  await pick('minMaxLoc');
  expect(await table('Result')).toMatch(/min\s+88\s+max\s+162\s+minLoc\s+0, 0\s+maxLoc\s+40, 0/);
  expect(await user.page.getByRole('img', { name: 'Places marked: 2' }).count()).toBe(1);
});

test('a region grows from a click, or from the keyboard', async () => {
  await pick('regionGrow');
  const seeder = user.page.getByRole('application', { name: 'Seed' });
  const { width, height } = (await seeder.boundingBox())!;
  await seeder.click({ position: { x: width * 0.48, y: height * 0.7 } });
  await user.waitUntilIdle();
  expect(await halves()).toEqual([[233, 16, 93, 255], RIGHT]);
  await user.page.keyboard.press('ArrowRight');
  await user.waitUntilIdle();
  expect(await halves()).toEqual([LEFT, [161, 88, 173, 255]]);
  expect(await code()).toContain('seeds: [{ x: 40,');
});

test('a kernel runs, and a fault is shown at its line over the last good picture', async () => {
  await user.press('Your kernel');
  const kernel = (body: string) =>
    `// <img src=x>\nfn pixel(color: vec4f, at: vec2i) -> vec4f {\n  ${body}\n}`;
  await type('WGSL', kernel('return color.bgra * params.amount;'));
  await user.slide('amount', 0.5);
  const expected = [
    [20, 20, 100, 255],
    [120, 110, 10, 255],
  ];
  expect(await halves()).toEqual(expected);
  expect(await code()).toContain('// <img src=x>');

  await type('WGSL', kernel('return colour;'));
  expect(await user.message()).toMatch(/^Line 3: .*colour/);
  expect(await halves()).toEqual(expected);
  await user.loseDevice();
  await expect.poll(halves, { timeout: 60_000 }).toEqual(expected);
  await user.press('Ops');
});

test('a refused camera is explained; an allowed one plays until a photo is opened or the view is left', async () => {
  await pick('bitwiseNot');
  await user.press('Camera');
  await expect.poll(() => user.message(), { timeout: 60_000 }).toContain('The camera was refused');

  await user.page.context().grantPermissions(['camera']);
  await user.press('Camera');
  await expect.poll(code, { timeout: 60_000 }).toContain('load(gpu, video)');
  // Chromium's test pattern moves, on a green field.
  const [[red, green, blue]] = await halves();
  expect(Math.min(red, blue) - green).toBeGreaterThan(80);
  const frame = (await user.shown()).data;
  expect(await user.message()).toBe('');
  await expect.poll(async () => frame.equals((await user.shown()).data), { timeout: 60_000 }).toBe(false);

  // A frame that is disposed gives its memory to a later one.
  const before = await user.page.evaluate(() => counts);
  await user.page.waitForFunction((frames) => counts.frames > frames + 10, before.frames);
  expect(await user.page.evaluate(() => counts.largeBuffers)).toBeLessThanOrEqual(before.largeBuffers + 2);

  const states = () => user.page.evaluate(() => streams.map((stream) => stream.active));
  await openHalves();
  expect([await states(), await user.find('Photo').getAttribute('aria-pressed')]).toEqual([[false], 'true']);
  await user.press('Camera');
  await expect.poll(states, { timeout: 60_000 }).toEqual([false, true]);
  await user.find('Edit', 'link').click();
  await expect.poll(states, { timeout: 60_000 }).toEqual([false, false]);
});
