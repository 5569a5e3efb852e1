import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { startDemo, type User } from '../support/demo.ts';

const [RED, GREEN, BLUE, GREY] = [
  [180, 60, 60, 255],
  [60, 180, 60, 255],
  [60, 60, 180, 255],
  [120, 120, 120, 255],
];
const quadrants = (x: number, y: number) => [RED, GREEN, BLUE, GREY][Number(x >= 60) + 2 * Number(y >= 40)];
/** Wider than the stage. The squares give the filters edges to work on. */
const wide = (x: number, y: number) => [40 + x / 5, 60 + y, ((x >> 5) + (y >> 5)) % 2 ? 170 : 90, 255];

let demo: Awaited<ReturnType<typeof startDemo>>;
let user: User;

beforeAll(async () => {
  demo = await startDemo();
  user = await demo.visit();
});
afterAll(() => demo?.stop());
beforeEach(async () => user.open('quadrants.png', await demo.encodePng(120, 80, quadrants)));
afterEach(() => expect(user.uncaught).toEqual([]));

const shown = async () => demo.decode(await user.lookAtCanvas());

async function exported(format = 'PNG') {
  await user.choose('Format', format);
  const file = await user.download(`Export ${format}`);
  return { ...file, ...(await demo.decode(file.bytes)) };
}

async function type(...keys: string[]) {
  for (const key of keys) await user.page.keyboard.press(key);
  await user.waitUntilIdle();
}

async function drag(name: string, role: 'button' | 'img' | 'slider', x: number, y: number) {
  const { mouse } = user.page;
  const target = user.page.getByRole(role, { name, exact: true });
  await target.hover();
  const box = (await target.boundingBox())!;
  await mouse.down();
  await mouse.move(box.x + box.width / 2 + x, box.y + box.height / 2 + y, { steps: 3 });
  await mouse.up();
  await user.waitUntilIdle();
}

const distance = (a: number[], b: number[]) =>
  Math.max(...a.map((value, index) => Math.abs(value - b[index])));

test('an edit shows, compares, undoes by gesture and exports', async () => {
  await user.slide('Exposure', 1);
  const brighter = [165, 165, 165, 255];
  expect((await shown()).at(90, 60)).toEqual(brighter);
  await user.press('Before');
  expect((await shown()).at(90, 60)).toEqual(GREY);
  await user.press('Before');

  await drag('Contrast', 'slider', 100, 0);
  const punchy = (await shown()).at(90, 60);
  expect(punchy[0]).toBeGreaterThan(170);
  await type('Control+z');
  expect((await shown()).at(90, 60)).toEqual(brighter);
  await type('Control+z', 'Control+Shift+z', 'Control+y');
  expect((await shown()).at(90, 60)).toEqual(punchy);
  await user.press('Reset Contrast');

  const png = await exported();
  expect(png.name).toBe('quadrants-edited.png');
  expect(png.data.equals((await shown()).data)).toBe(true);
  for (const [format, signature] of [
    ['JPEG', 'JFIF'],
    ['WebP', 'WEBP'],
  ]) {
    const file = await exported(format);
    expect(file.bytes.subarray(0, 16).includes(signature)).toBe(true);
    expect(distance(file.at(90, 60), brighter)).toBeLessThanOrEqual(2);
  }
});

test('auto levels stretch all colours alike, and looks come from a list or a file', async () => {
  await user.press('Auto levels');
  expect((await shown()).at(30, 20)).toEqual([255, 0, 0, 255]);
  await user.press('Undo');
  await user.choose('Look', 'Black and white');
  expect(new Set((await shown()).at(30, 20).slice(0, 3)).size).toBe(1);

  const openLook = async (text: string) => {
    const [chooser] = await Promise.all([
      user.page.waitForEvent('filechooser'),
      user.press('Open a .cube file'),
    ]);
    await chooser.setFiles({ name: '<b>.cube', mimeType: '', buffer: Buffer.from(text) });
    await user.waitUntilIdle();
  };
  await openLook('LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n');
  expect((await shown()).at(30, 20)).toEqual(BLUE);
  await user.slide('Look amount', 0.5);
  await openLook('LUT_3D_SIZE 2\n0 0 0\n');
  expect(await user.message()).toContain('“<b>.cube” could not be used');
  expect((await shown()).at(30, 20)).toEqual([120, 60, 120, 255]);
});

test('the crop follows drags, keys, presets and turns, and straightening leaves no empty corner', async () => {
  await user.press('Crop');
  await drag('Crop top left corner', 'button', 48, 0);
  await user.page.getByRole('button', { name: 'Crop bottom edge' }).focus();
  await type('Shift+ArrowUp', 'Escape');
  await user.press('Rotate right');
  const turned = await exported();
  expect([turned.width, turned.height]).toEqual([72, 72]);
  expect([turned.at(32, 11), turned.at(32, 12), turned.at(31, 11), turned.at(31, 12)]).toEqual([
    RED,
    GREEN,
    BLUE,
    GREY,
  ]);

  await user.choose('Aspect', '16:9');
  await user.press('Done');
  expect(await shown()).toMatchObject({ width: 80, height: 45 });

  await user.press('Reset everything');
  await user.slide('Straighten', 20);
  const { width, height, at } = await exported();
  expect([width, height]).toEqual([83, 55]);
  expect([at(0, 0), at(82, 0), at(0, 54), at(82, 54)]).toEqual([RED, GREEN, BLUE, GREY]);
  // Clockwise, so the upright border now leans to the right.
  expect(at(45, 0)).toEqual(RED);
});

test('the preview looks like the export when fitted, and equals it at 100%', async () => {
  await user.open('wide.png', await demo.encodePng(900, 128, wide));
  await user.press('Auto levels');
  for (const name of ['Denoise', 'Sharpen', 'Blur', 'Vignette']) await user.slide(name, 0.6);
  const file = await exported();
  expect([file.width, file.height]).toEqual([900, 128]);

  const fitted = await shown();
  expect(fitted.width).toBeLessThan(480);
  const step = file.width / fitted.width;
  const errors = Array.from({ length: fitted.width }, (_, x) =>
    distance(fitted.at(x, 8), file.at(Math.floor((x + 0.5) * step), 17)),
  );
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(3);

  const expectPartAt = async (left: number) => {
    const part = await shown();
    expect([part.width, part.height]).toEqual([480, 128]);
    const row = (image: typeof part, from: number) =>
      Array.from({ length: 470 }, (_, x) => image.at(from + x, 40));
    // The stage's focus ring covers the first pixels.
    expect(row(part, 5)).toEqual(row(file, left + 5));
  };
  await user.press('100%');
  await expectPartAt(210);
  await drag('Preview', 'img', 101, 0);
  await expectPartAt(109);
  await type('ArrowRight');
  await expectPartAt(169);
  await user.page.mouse.wheel(0, 2000);
  await user.waitUntilIdle();
  expect((await shown()).data.equals(fitted.data)).toBe(true);
});

test('a cancelled export saves nothing', async () => {
  const saved: string[] = [];
  user.page.on('download', (download) => saved.push(download.suggestedFilename()));
  await user.choose('Format', 'WebP');
  const label = await user.page
    .getByRole('button', { name: 'Export WebP' })
    .evaluate(async (button: HTMLElement) => {
      button.click();
      // Preact renders in a microtask, long before the GPU can answer.
      for (let turn = 0; turn < 10; turn++) await Promise.resolve();
      const offered = [button.textContent, document.querySelector('progress')?.ariaLabel];
      button.click();
      return offered;
    });
  expect(label).toEqual(['Cancel export', 'Export progress']);
  await exported();
  expect(saved).toEqual(['quadrants-edited.png']);
  expect(await user.message()).toBe('');
});
