import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startDemo } from '../support/demo.ts';

const RED = [180, 60, 60, 255];
const GREEN = [60, 160, 80, 255];
const BLUE = [60, 80, 180, 255];

let demo, user;
const plain = (color) => demo.encodePng(120, 80, () => color);
const header = () => user.page.getByRole('banner').textContent();

async function expectShown(color) {
  const middle = async () => {
    const { width, height, at } = await demo.decode(await user.lookAtCanvas());
    return at(width >> 1, height >> 1);
  };
  await expect.poll(middle, { timeout: 60_000 }).toEqual(color);
}

/** Hands the page files as a drop or a paste does, one event for each, with no pause between. */
async function hand(type, ...files) {
  await user.page.evaluate(
    ({ type, files }) => {
      for (const [name, bytes] of files) {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.fromBase64(bytes)], name));
        const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        document.body.dispatchEvent(new (type === 'drop' ? DragEvent : ClipboardEvent)(type, init));
      }
    },
    { type, files: files.map(([name, bytes]) => [name, bytes.toString('base64')]) },
  );
  await user.waitUntilIdle();
}

beforeAll(async () => {
  demo = await startDemo();
  user = await demo.visit();
});
afterAll(() => demo?.stop());
afterEach(() => expect(user.uncaught).toEqual([]));

test('opens on the sample in the Edit view', async () => {
  expect(await header()).toContain('Mountain lake1500 × 1000');
  expect(await user.page.locator('[aria-current=page]').textContent()).toBe('Edit');
  expect(await user.message()).toBe('');
});

test('takes a photo by picker, drop and paste, and shows its name as text', async () => {
  await user.open('<img src=x> & é.png', await plain(RED));
  expect(await header()).toContain('<img src=x> & é.png');
  await expectShown(RED);
  await hand('drop', ['dropped.png', await plain(GREEN)]);
  await expectShown(GREEN);
  await hand('paste', ['pasted.png', await plain(BLUE)]);
  await expectShown(BLUE);
});

test('the latest choice wins over a slower, earlier one', async () => {
  await user.page.evaluate(() => {
    const decode = createImageBitmap;
    globalThis.createImageBitmap = async (file, options) => {
      if (file.name === 'slow.png') await new Promise((resolve) => setTimeout(resolve, 500));
      return decode(file, options);
    };
  });
  await hand('drop', ['slow.png', await plain(RED)], ['quick.png', await plain(GREEN)]);
  expect(await header()).toContain('quick.png');
  await expectShown(GREEN);
});

test('a bad file and a lost device both leave the edit as it was', async () => {
  const lifted = [100, 160, 120, 255];
  await user.open('photo.png', await plain([0, 160, 120, 255]));
  await user.press('Red', 'radio');
  await user.page.getByRole('spinbutton', { name: 'Out', exact: true }).fill('100');
  await user.page.keyboard.press('Enter');
  await expectShown(lifted);

  await user.open('<b>notes.jpg', Buffer.from('not a picture'));
  expect(await user.message()).toContain('“<b>notes.jpg” could not be opened. It is damaged');
  await user.press('Dismiss');
  await expectShown(lifted);

  await user.loseDevice();
  expect(await user.countDevices()).toBe(2);
  expect(await header()).toContain('photo.png');
  await expectShown(lifted);
  expect(await user.message()).toBe('');
});

test('curve points follow the pointer and the keys, and never cross', async () => {
  const { page } = user;
  await user.open('grey.png', await plain([128, 128, 128, 255]));
  await user.press('RGB', 'radio');
  const plot = page.getByRole('group', { name: 'RGB curve' });
  const points = () => plot.getByRole('slider').evaluateAll((all) => all.map((one) => one.ariaValueText));
  await plot.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await plot.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width + 15, y - 15, { steps: 2 });
  await page.mouse.up();
  expect(await points()).toEqual(['in 0, out 0', 'in 254, out 255', 'in 255, out 255']);
  await page.keyboard.press('Delete');
  await page.keyboard.press('Delete');
  expect(await points()).toEqual(['in 0, out 0', 'in 255, out 255']);

  await user.press('Add point');
  await page.keyboard.press('Shift+ArrowUp');
  await page.keyboard.press('ArrowUp');
  expect((await points())[1]).toBe('in 128, out 139');
  await expectShown([139, 139, 139, 255]);
  await user.waitUntilIdle();
  expect(await plot.locator('polyline').getAttribute('points')).toContain(` 128,${255 - 139}.00 `);
  await user.press('Reset curve');
  await expectShown([128, 128, 128, 255]);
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
  await expectShown([128, 128, 128, 255]);
});

test('fits a phone, even with a long file name', async () => {
  await user.open(`${'long'.repeat(40)}.png`, await plain(RED));
  for (const width of [800, 320]) {
    await user.page.setViewportSize({ width, height: 700 });
    expect(await user.page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});

test('has asked for nothing but its own files', () => {
  expect(user.requests.filter((url) => !url.startsWith(demo.url))).toEqual([]);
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
