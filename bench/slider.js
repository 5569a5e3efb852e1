// `npm run bench:slider`: times slider steps in the built demo, from the input event until the GPU has finished.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { chromiumFlags, ensureChromium } from '../scripts/chromium.js';
import { parseSize } from './launcher/options.js';
import { header, lines } from './launcher/table.js';
import { moveEverySlider, paintPhoto, timeSteps, watchGpu } from './page/slider.js';

/** Each slider moves between two values. */
const SLIDERS = {
  Exposure: [-1, 0.5],
  Clarity: [0.1, 0.6],
  'Local exposure': [-1, -0.2],
  Sharpen: [0.1, 0.6],
  Denoise: [0.1, 1],
  Straighten: [1, 10],
};
/** These would leave little of the picture, or of the edit, if they were moved as far as the rest. */
const GENTLE = { 'Black point': 5, 'White point': 250, Blur: 0.02 };

const COLUMNS = {
  name: 'Slider',
  view: 'View',
  canvas: 'Canvas',
  host: 'Submitted, ms',
  median: 'Finished, ms',
  p95: 'Finished, 95th percentile',
  notified: 'Reported unasked, ms',
  compiles: 'Compiles',
};

const { values: options } = parseArgs({
  options: {
    size: { type: 'string', default: '6000x4000' },
    window: { type: 'string', default: '1920x1080' },
    'pixel-ratio': { type: 'string', default: '1' },
    steps: { type: 'string', default: '60' },
    software: { type: 'boolean', default: false },
  },
});

/** @type {(times: number[], share: number) => number} */
const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];

/** @typedef {import('playwright').Page} Page */

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** @type {(page: Page, from: number, to?: number) => Promise<void>} Along the photo's diagonal, in shares of it. */
async function dragOnPhoto(page, from, to = from) {
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator('canvas').boundingBox()) ?? {};
  await page.mouse.move(x + from * width, y + from * height);
  await page.mouse.down();
  await page.mouse.move(x + to * width, y + to * height, { steps: 10 });
  await page.mouse.up();
  await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
}

/** @param {Page} page */
async function useEveryControl(page) {
  const folded = page.locator('h2 > [aria-expanded=false]');
  while (await folded.count()) await folded.first().click();
  await press(page, 'Pick white balance');
  await dragOnPhoto(page, 0.4);
  await press(page, 'Heal');
  await dragOnPhoto(page, 0.3);
  await press(page, 'Add point');
  await page.keyboard.press('Shift+ArrowUp');
  await page.getByRole('combobox', { name: 'Look' }).selectOption('Faded film');
  for (const kind of ['brush', 'gradient', 'radial']) {
    await press(page, `Add a ${kind} mask`);
    await dragOnPhoto(page, 0.5, 0.7);
    await page.evaluate(moveEverySlider, GENTLE);
  }
}

/** @param {Page} page */
async function measure(page) {
  const photo = Buffer.from(await page.evaluate(paintPhoto, parseSize(options.size)), 'base64');
  await page.locator('main[aria-busy=false]').waitFor();
  if (!(await page.getByRole('slider', { name: 'Exposure' }).count())) {
    throw new Error(`The demo did not start: ${await page.locator('main').textContent()}`);
  }
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Open photos')]);
  await chooser.setFiles({ name: 'photo.jpg', mimeType: 'image/jpeg', buffer: photo });
  await page.getByText(options.size.replace('x', ' × ')).waitFor();
  await useEveryControl(page);

  const adapter = await page.evaluate(async () => {
    const info = (await navigator.gpu.requestAdapter())?.info;
    return `${info?.vendor} ${info?.architecture} ${info?.description}`;
  });
  console.log(`Adapter: ${adapter}`);
  console.log(header(`Slider steps on ${options.size}, in a ${options.window} window`, COLUMNS));
  for (const view of ['Fit', '100%']) {
    await press(page, view);
    for (const [name, [from, to]] of Object.entries(SLIDERS)) {
      const slider = page.getByRole('slider', { name, exact: true });
      await slider.scrollIntoViewIfNeeded();
      const { notified, polled, host, ...rest } = await slider.evaluate(timeSteps, {
        from,
        to,
        steps: Number(options.steps),
      });
      const times = {
        median: percentile(polled, 0.5),
        p95: percentile(polled, 0.95),
        notified: percentile(notified, 0.5),
      };
      console.log(lines({ name, view, ...times, host: percentile(host, 0.5), ...rest }, COLUMNS));
    }
  }
  const [problem] = await page.getByRole('alert').allTextContents();
  if (problem) throw new Error(`The demo reported: ${problem}`);
}

const outDir = await mkdtemp(join(tmpdir(), 'wgcv-slider-'));
const configFile = fileURLToPath(new URL('../vite.config.ts', import.meta.url));
const config = /** @type {const} */ ({ configFile, logLevel: 'error', build: { outDir } });
await build(config);
// An isolated page has a clock that ticks in 5 µs steps, not 100.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0, headers } });
const browser = await chromium.launch({
  executablePath: ensureChromium(),
  args: chromiumFlags(!options.software),
});
try {
  const page = await browser.newPage({
    viewport: parseSize(options.window),
    deviceScaleFactor: Number(options['pixel-ratio']),
  });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(watchGpu);
  await page.goto(server.resolvedUrls?.local[0] ?? '');
  // A headless browser may take a while to find a real GPU, so the run is on a second visit.
  await page.waitForFunction(() => navigator.gpu.requestAdapter().then(Boolean), null, { polling: 300 });
  await page.reload();
  await measure(page);
} finally {
  await browser.close();
  await server.close();
  await rm(outDir, { recursive: true });
}
