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
import { paintPhoto, timeSteps, watchGpu } from './page/slider.js';

/** Each slider moves between two values. It stays at the second, so that later ones run over all earlier edits. */
const SLIDERS = {
  Exposure: [-1, 0.5],
  Sharpen: [0.1, 0.6],
  Blur: [0.05, 1],
  Denoise: [0.1, 1],
  Straighten: [1, 10],
  Contrast: [-0.5, 0.5],
};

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

/** @param {import('playwright').Page} page */
async function measure(page) {
  /** @param {string} name */
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const photo = Buffer.from(await page.evaluate(paintPhoto, parseSize(options.size)), 'base64');
  await page.locator('main[aria-busy=false]').waitFor();
  if (!(await page.getByRole('slider', { name: 'Exposure' }).count())) {
    throw new Error(`The demo did not start: ${await page.locator('main').textContent()}`);
  }
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press('Open a photo')]);
  await chooser.setFiles({ name: 'photo.jpg', mimeType: 'image/jpeg', buffer: photo });
  await page.getByText(`${options.size.replace('x', ' × ')} pixels`).waitFor();

  const adapter = await page.evaluate(async () => {
    const info = (await navigator.gpu.requestAdapter())?.info;
    return `${info?.vendor} ${info?.architecture} ${info?.description}`;
  });
  console.log(`Adapter: ${adapter}`);
  console.log(header(`Slider steps on ${options.size}, in a ${options.window} window`, COLUMNS));
  for (const view of ['Fit', '100%']) {
    await press('Reset everything');
    await press(view);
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
