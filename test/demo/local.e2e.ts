import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import {
  BLUE,
  distance,
  encodePng,
  GREEN,
  GREY,
  quadrants,
  RED,
  startDemo,
  type User,
} from '../support/demo.ts';

/** Grey, two stops down. */
const DARK = [61, 61, 61, 255];

let demo: Awaited<ReturnType<typeof startDemo>>;
let user: User;

beforeAll(async () => {
  demo = await startDemo();
  user = await demo.visit({ hasTouch: true });
  await user.unfold('Masks', 'Retouch', 'Crop and rotate');
});
afterAll(() => demo?.stop());
beforeEach(async () => {
  await user.open({ 'grey.png': await encodePng(200, 160, () => GREY) });
  await user.press('Reset everything');
});
afterEach(async () => expect([user.uncaught, await user.message()]).toEqual([[], '']));

const on = (across: number, down: number) => user.placeIn(user.find('Preview', 'img'), across, down);

async function expectColors(...expected: [x: number, y: number, color: number[]][]) {
  const { at } = await user.shown();
  for (const [x, y, color] of expected)
    expect(distance(at(x, y), color), `at ${x}, ${y}: ${at(x, y).join()}`).toBeLessThanOrEqual(1);
}

test('a brush paints under an overlay, erases, and stays with the photo when that turns', async () => {
  await user.press('Add a brush mask');
  await user.drag(await on(0.15, 0.2), await on(0.7, 0.2));
  const [red, green] = (await user.shown()).at(60, 32);
  expect(red - green).toBeGreaterThan(80);
  await user.slide('Local exposure', -2);
  await expectColors([60, 32, DARK], [130, 32, DARK], [60, 100, GREY]);

  await user.press('Erase', 'checkbox');
  await user.swipe([await on(0.65, 0.1), await on(0.65, 0.4)]);
  await expectColors([60, 32, DARK], [130, 32, GREY]);
  await user.press('Rotate right');
  await expectColors([128, 60, DARK], [32, 60, GREY]);
  expect(distance((await user.exported()).at(128, 60), DARK)).toBeLessThanOrEqual(1);
});

test('two fingers zoom without painting, and the keyboard paints', async () => {
  await user.press('Add a brush mask');
  await user.slide('Local exposure', -2);
  await user.swipe([await on(0.4, 0.5), await on(0.3, 0.5)], [await on(0.6, 0.5), await on(0.7, 0.5)]);
  const zoomed = await user.shown();
  expect(zoomed.width).toBeGreaterThan(350);
  expect(zoomed.at(zoomed.width >> 1, zoomed.height >> 1)).toEqual(GREY);
  await user.press('Fit');

  await user.page.getByRole('application').focus();
  await user.page.keyboard.down('Space');
  await user.type('Shift+ArrowRight');
  await user.page.keyboard.up('Space');
  await expectColors([100, 80, DARK], [140, 80, DARK], [60, 80, GREY]);
  await user.type('Control+z');
  await expectColors([100, 80, GREY], [140, 80, GREY]);
});

test('gradients and ellipses are dragged out, moved by their grips, inverted and deleted', async () => {
  await user.press('Add a gradient mask');
  await user.slide('Local exposure', -2);
  await expectColors([100, 5, DARK], [100, 100, GREY]);
  await user.drag(await on(0.8, 0.7), await on(0.6, 0.7));
  await expectColors([190, 5, DARK], [100, 5, GREY]);
  await user.press('Delete this mask');
  expect(await user.page.locator('.section:focus').count()).toBe(1);

  await user.press('Add a radial mask');
  await user.drag(await on(0.2, 0.3), await on(0.35, 0.3));
  await user.slide('Local exposure', -2);
  await expectColors([40, 48, DARK], [140, 48, GREY]);
  await user.drag(await on(0.2, 0.3), await on(0.6, 0.3));
  await user.find('Centre').press('Shift+ArrowRight');
  await user.press('Invert', 'checkbox');
  await expectColors([40, 48, DARK], [140, 48, GREY], [140, 110, DARK]);
});

test('a colour mask changes the picked colour alone', async () => {
  await user.open({ 'quadrants.png': await quadrants() });
  await user.press('Add a colour mask');
  await user.drag(await on(0.8, 0.8));
  await user.slide('Local exposure', -2);
  await expectColors([30, 20, RED], [90, 20, GREEN], [30, 60, BLUE], [90, 60, DARK]);
});

test('one brush heals and another removes, in the preview and in the export', async () => {
  const isBlemish = (x: number, y: number) => [50, 150].some((middle) => Math.hypot(x - middle, y - 80) < 6);
  await user.open({ 'spotted.png': await encodePng(200, 160, (x, y) => (isBlemish(x, y) ? RED : GREY)) });
  await user.slide('Brush size', 12);
  await user.press('Heal');
  await user.drag(await on(0.25, 0.5));
  await expectColors([50, 80, GREY], [150, 80, RED]);
  await user.press('Remove');
  await user.swipe([await on(0.73, 0.5), await on(0.77, 0.5)]);
  const { data } = await user.exported();
  expect(
    distance(
      data,
      Array(200 * 160)
        .fill(GREY)
        .flat(),
    ),
  ).toBeLessThanOrEqual(1);
  await user.press('Undo');
  await expectColors([50, 80, GREY], [150, 80, RED]);

  await user.slide('Brush size', 150);
  await user.drag(await on(0.5, 0.5));
  expect(await user.message()).toContain('Paint over less');
  await user.press('Dismiss');
});
