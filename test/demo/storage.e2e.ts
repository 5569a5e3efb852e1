import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { BLUE, distance, GREEN, GREY, plain, quadrants, RED, startDemo, User } from '../support/demo.ts';
import VERSION_1 from './stored-v1.json' with { type: 'json' };

let demo: Awaited<ReturnType<typeof startDemo>>;
let user: User;

beforeAll(async () => {
  demo = await startDemo();
  user = await demo.visit();
});
afterAll(() => demo?.stop());
afterEach(() => expect(user.uncaught).toEqual([]));

const openName = (who = user) => who.page.getByRole('banner').locator('bdi').textContent();
const strip = () =>
  user.page
    .getByRole('listitem')
    .getByRole('button')
    .evaluateAll((all) => all.map((one) => one.ariaLabel));

/** Whether the page asks before it is left. */
const warns = (who: User) =>
  who.page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

test('each photo keeps its edit through another photo, a reload and Back', async () => {
  await user.open({ 'first.png': await plain(GREY) });
  await user.slide('Exposure', 1);
  await user.hand('drop', { 'second.png': await plain(GREEN) });
  expect(await user.valueOf('Exposure')).toBe(0);
  await user.slide('Contrast', 0.5);
  await user.hand('paste', { 'third.png': await plain(BLUE) });
  await user.press('first.png');
  expect(await warns(user)).toBe(false);

  await user.reload();
  expect(await strip()).toEqual(['third.png', 'second.png', 'first.png', 'Mountain lake']);
  expect((await user.shown()).at(9, 9)).toEqual([165, 165, 165, 255]);
  await user.page.goto('about:blank');
  await user.page.goBack();
  await user.waitUntilIdle();
  await user.open({ 'second.png': await plain(GREEN) });
  expect([await user.valueOf('Contrast'), (await strip()).length]).toEqual([0.5, 4]);
});

test('a second tab follows the first, and neither writes over the other', async () => {
  const other = new User(await user.page.context().newPage());
  await other.page.goto(demo.url);
  await other.waitUntilIdle();
  await other.slide('Exposure', -1);
  await user.page.bringToFront();
  await expect.poll(() => user.valueOf('Exposure'), { timeout: 60_000 }).toBe(-1);
  await user.slide('Whites', 0.2);
  await other.page.close();
  await user.reload();
  expect(await Promise.all(['Exposure', 'Contrast', 'Whites'].map((name) => user.valueOf(name)))).toEqual([
    -1, 0.5, 0.2,
  ]);
});

test('removing asks first, and then forgets the photo and its edit', async () => {
  await user.press('Select second.png', 'checkbox');
  await user.press('Remove 1 photo');
  expect(await strip()).toContain('second.png');
  user.page.once('dialog', (question) => void question.accept());
  await user.press('Remove 1 photo');
  expect(await openName()).toBe('third.png');
  await user.reload();
  expect(await strip()).not.toContain('second.png');
  await user.open({ 'second.png': await plain(GREEN) });
  expect(await user.valueOf('Contrast')).toBe(0);
});

test('a written kernel outlasts a reload', async () => {
  const kernel = 'fn pixel(color: vec4f, at: vec2i) -> vec4f { return color.grba; }';
  await user.press('Explore', 'link');
  await user.press('Your kernel');
  await user.find('WGSL', 'textbox').fill(kernel);
  await user.waitUntilIdle();
  await user.reload();
  await user.press('Your kernel');
  expect([await user.find('WGSL', 'textbox').inputValue(), (await user.shown()).at(9, 9)]).toEqual([
    kernel,
    RED,
  ]);
  await user.press('Edit', 'link');
});

test('if storing fails, it says so and warns before leaving, until storing works', async () => {
  await user.page.evaluate(() => {
    const put = Reflect.get(IDBObjectStore.prototype, 'put');
    Reflect.set(globalThis, 'makeRoom', () => (IDBObjectStore.prototype.put = put));
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await user.open({ 'late.png': await plain(GREY) });
  await user.slide('Exposure', 1);
  expect(await user.message()).toContain('Your work is not being saved. This browser has no more room.');
  expect([await warns(user), (await user.shown()).at(9, 9)[0]]).toEqual([true, 165]);

  await user.page.evaluate('makeRoom()');
  await user.press('Save again');
  await expect.poll(() => user.message()).toBe('');
  expect(await warns(user)).toBe(false);
  await user.reload();
  expect([await openName(), await user.valueOf('Exposure')]).toEqual(['late.png', 1]);
});

/** Replaces the browser's database, from a page on the same site that does not run the editor. */
async function seed(version: number, stores: Record<string, object>) {
  await user.page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await user.page.goto(`${demo.url}blank`);
  await user.page.evaluate(
    async ({ version, stores, png }) => {
      indexedDB.deleteDatabase('wgcv-demo');
      const opening = indexedDB.open('wgcv-demo', version);
      const file = new Blob([Uint8Array.fromBase64(png)]);
      opening.addEventListener('upgradeneeded', () => {
        for (const [name, records] of Object.entries(stores)) {
          const store = opening.result.createObjectStore(name);
          for (const [key, value] of Object.entries(records))
            store.put(name === 'photos' ? { ...value, file, thumbnail: file } : value, key);
        }
      });
      await new Promise((opened) => opening.addEventListener('success', opened));
      opening.result.close();
    },
    { version, stores, png: (await quadrants()).toString('base64') },
  );
  await user.page.goto(demo.url);
  await user.waitUntilIdle();
}

test('what version 1 stored opens whole', async () => {
  await seed(1, VERSION_1);
  await user.unfold('Masks', 'Effects');
  expect([await openName(), await user.valueOf('Exposure'), await user.message()]).toEqual([
    'old.png',
    0.2,
    '',
  ]);
  expect(await user.find(/^Mask \d/).allTextContents()).toEqual([
    'Mask 1: brush',
    'Mask 2: gradient',
    'Mask 3: radial',
    'Mask 4: colour',
  ]);
  const { width, height, at } = await user.shown();
  expect([width, height]).toEqual([72, 120]);
  const colors = [at(18, 30), at(54, 30), at(18, 90), at(54, 90)];
  // Blue made brighter, red darker, grey warmer and green paler, and then red and blue swapped by the look.
  const expected = [197, 86, 127, 255, 89, 56, 128, 255, 140, 137, 144, 255, 167, 188, 153, 255];
  expect(distance(colors.flat(), expected)).toBeLessThanOrEqual(2);

  await user.press('Scan', 'link');
  expect(await user.page.getByText('80 × 57 pixels').count()).toBe(1);
  await user.press('Explore', 'link');
  await user.press('Your kernel');
  expect(await user.find('WGSL', 'textbox').inputValue()).toBe(VERSION_1.settings.kernel);
});

test('what a later version stored is left alone', async () => {
  await seed(2, VERSION_1);
  expect(await user.message()).toContain('A newer version of this editor');
  expect(await user.page.evaluate(() => indexedDB.databases())).toEqual([{ name: 'wgcv-demo', version: 2 }]);
});
