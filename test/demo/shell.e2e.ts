import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { BLUE, GREEN, GREY, plain, RED, startDemo, type User } from '../support/demo.ts';

let demo: Awaited<ReturnType<typeof startDemo>>;
let user: User;

const header = () => user.page.getByRole('banner').textContent();
const expectShown = (color: number[]) =>
  expect.poll(async () => (await user.shown()).at(60, 40), { timeout: 60_000 }).toEqual(color);

beforeAll(async () => {
  demo = await startDemo();
  user = await demo.visit({ hasTouch: true });
});
afterAll(() => demo?.stop());
afterEach(() => expect(user.uncaught).toEqual([]));

test('opens on the sample in the Edit view', async () => {
  expect(await header()).toContain('Mountain lake1500 × 1000');
  expect(await user.page.locator('[aria-current=page]').textContent()).toBe('Edit');
  expect(await user.message()).toBe('');
});

test('takes a photo by picker, drop and paste, and shows its name as text', async () => {
  await user.open({ '<img src=x> & é.png': await plain(RED) });
  expect(await header()).toContain('<img src=x> & é.png');
  await expectShown(RED);
  await user.hand('drop', { 'dropped.png': await plain(GREEN) });
  await expectShown(GREEN);
  await user.hand('paste', { 'pasted.png': await plain(BLUE) });
  await expectShown(BLUE);
});

test('the latest choice wins over a slower, earlier one, which is still kept', async () => {
  await user.page.evaluate(() => {
    const read = Reflect.get(Blob.prototype, 'arrayBuffer');
    File.prototype.arrayBuffer = async function () {
      if (this.name === 'slow.png') await new Promise((resolve) => setTimeout(resolve, 500));
      return read.call(this);
    };
  });
  await user.hand('drop', { 'slow.png': await plain(RED), 'quick.png': await plain(GREEN) });
  expect(await header()).toContain('quick.png');
  await expectShown(GREEN);
  await user.press('slow.png');
  await expectShown(RED);
});

test('a bad file and a lost device both leave the edit as it was', async () => {
  const lifted = [165, 165, 165, 255];
  await user.open({ 'photo.png': await plain(GREY) });
  await user.slide('Exposure', 1);
  await user.open({ '<b>notes.jpg': Buffer.from('not a picture') });
  expect(await user.message()).toContain('“<b>notes.jpg” could not be opened. It is damaged');
  await user.press('Dismiss');
  await expectShown(lifted);

  await user.loseDevice();
  expect(await user.countDevices()).toBe(2);
  expect(await header()).toContain('photo.png');
  await expectShown(lifted);
  expect(await user.message()).toBe('');
});

test('stops recovering when the device keeps being lost, until asked to try again', async () => {
  await user.loseDevice();
  // How many more it takes depends on how long ago the earlier losses were.
  for (let more = 0; more < 2 && !(await user.message()); more++) await user.loseDevice();
  expect(await user.message()).toContain('The GPU stopped responding');
  const devices = await user.countDevices();
  await user.press('Try again');
  expect(await user.countDevices()).toBe(devices + 1);
  await expectShown([165, 165, 165, 255]);
});

test('a finger that starts on a slider scrolls the panel, and moves the slider only sideways', async () => {
  const onTrack = (across: number) => user.placeIn(user.find('Contrast', 'slider'), across);
  const start = await onTrack(0.9);
  await user.swipe([start, { x: start.x + 3, y: start.y - 120 }]);
  expect(await user.page.getByRole('complementary').evaluate((panel) => panel.scrollTop)).toBeGreaterThan(50);
  expect(await user.valueOf('Contrast')).toBe(0);
  await user.reload();
  await user.swipe([await onTrack(0.5), await onTrack(0.9)]);
  expect(await user.valueOf('Contrast')).toBeGreaterThan(0.7);
  await user.press('Undo');
  expect(await user.valueOf('Contrast')).toBe(0);
});

test.each(['Edit', 'Scan', 'Explore'])(
  '%s gives the photo most of any window, and one row to its toolbar',
  async (view) => {
    await user.open({ [`${'long'.repeat(40)}.png`]: await plain(RED) });
    await user.press(view, 'link');
    for (const [width, height] of [
      [320, 640],
      [667, 375],
      [844, 390],
      [900, 700],
      [800, 640],
    ]) {
      await user.page.setViewportSize({ width, height });
      const stage = (await user.page.locator('.workspace-stage').boundingBox())!;
      const toolbar = await user.page
        .locator('.workspace-toolbar')
        .evaluate((bar) => [bar.scrollWidth - bar.clientWidth, bar.clientHeight < 60]);
      expect.soft((stage.width * stage.height) / (width * height), `${width} wide`).toBeGreaterThan(0.5);
      expect
        .soft([await user.page.evaluate(() => document.documentElement.scrollWidth), ...toolbar])
        .toEqual([width, 0, true]);
    }
  },
);

test('has asked for nothing but its own files', () => {
  expect(user.requests.filter((url) => !url.startsWith(demo.url) && !url.startsWith('blob:'))).toEqual([]);
});

test('without WebGPU, says what is missing and what to do; the links still follow the address', async () => {
  const visitor = await demo.visit({
    view: 'scan',
    before: () => Reflect.deleteProperty(Navigator.prototype, 'gpu'),
  });
  const current = () => visitor.page.locator('[aria-current=page]').textContent();
  expect(await visitor.message()).toMatch(/needs WebGPU.*Open this page in a current Chrome/);
  expect(await current()).toBe('Scan');
  await visitor.press('Explore', 'link');
  expect(await current()).toBe('Explore');
  expect(visitor.uncaught).toEqual([]);
});
