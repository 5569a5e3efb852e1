import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type BrowserContextOptions, type Locator, type Page } from 'playwright';
import sharp from 'sharp';
import { build, preview } from 'vite';
import { chromiumFlags, findChromium } from '../../scripts/chromium.js';

const PATIENCE_MS = 120_000;

type Visit = BrowserContextOptions & { view?: string; before?: string | (() => unknown) };

type Place = { x: number; y: number };
type Role = Parameters<Page['getByRole']>[0];

/** Makes a PNG file with another encoder, so that the library has no part in it. */
export function encodePng(width: number, height: number, colorAt: (x: number, y: number) => number[]) {
  const bytes = Array.from({ length: width * height }, (_, i) => colorAt(i % width, Math.floor(i / width)));
  return sharp(Uint8ClampedArray.from(bytes.flat()), { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();
}

export const [RED, GREEN, BLUE, GREY] = [
  [180, 60, 60, 255],
  [60, 180, 60, 255],
  [60, 60, 180, 255],
  [120, 120, 120, 255],
];

export const plain = (color: number[]) => encodePng(120, 80, () => color);

export const quadrants = () =>
  encodePng(120, 80, (x, y) => [RED, GREEN, BLUE, GREY][Number(x >= 60) + 2 * Number(y >= 40)]);

/** The pixels of an exported file or a screenshot. */
export async function decode(file: Buffer) {
  const { data, info } = await sharp(file)
    .toColorspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const at = (x: number, y: number) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
  return { width, height, data, at };
}

export const distance = (a: Iterable<number>, b: ArrayLike<number>) =>
  [...a].reduce((most, value, index) => Math.max(most, Math.abs(value - b[index])), 0);

/** Builds the demo as `npm run build:demo` does, and serves it from a sub-path. */
export async function serveDemo() {
  const outDir = await mkdtemp(join(tmpdir(), 'wgcv-demo-'));
  const config = {
    configFile: fileURLToPath(new URL('../../vite.config.ts', import.meta.url)),
    logLevel: 'error',
    build: { outDir, reportCompressedSize: false },
  } as const;
  await build(config);
  const server = await preview({ ...config, base: '/some/folder/', preview: { host: '127.0.0.1', port: 0 } });
  const close = async () => {
    await server.close();
    await rm(outDir, { recursive: true });
  };
  return { url: server.resolvedUrls!.local[0], close };
}

/** Serves the demo, and starts Chromium. */
export async function startDemo(flags: string[] = []) {
  const { url, close } = await serveDemo();
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...chromiumFlags(), ...flags],
  });

  return {
    url,

    /** A visitor with an empty browser. `before` runs in each page ahead of its scripts; other options are Playwright's. */
    async visit({ view = '', before = () => {}, ...options }: Visit = {}) {
      const context = await browser.newContext({ viewport: { width: 800, height: 640 }, ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      await context.addInitScript(trackDevices);
      await context.addInitScript(before);
      const user = new User(await context.newPage());
      await user.page.goto(view ? `${url}#${view}` : url);
      await user.waitUntilIdle();
      return user;
    },

    async stop() {
      await browser.close();
      await close();
    },
  };
}

/** Lets a test count the page's GPU devices and take them away. */
function trackDevices() {
  const devices: GPUDevice[] = [];
  Object.assign(globalThis, { devices });
  if (!globalThis.GPUAdapter) return;
  const requestDevice = Reflect.get(GPUAdapter.prototype, 'requestDevice');
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor);
    devices.push(device);
    return device;
  };
}

declare const devices: GPUDevice[];

/** Runs in the page. Effects and layout changes start their work a frame late, so one calm frame proves nothing. */
export async function untilIdle() {
  for (let calm = 0; calm < 3;) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    calm = document.querySelector('[aria-busy=true]') ? 0 : calm + 1;
  }
}

/** What a person can do on the page. Each action ends when nothing on the page is `aria-busy`. */
export class User {
  readonly page: Page;
  readonly uncaught: Error[] = [];
  readonly requests: string[] = [];

  constructor(page: Page) {
    this.page = page;
    page.on('pageerror', (error) => this.uncaught.push(error));
    page.on('request', (request) => this.requests.push(request.url()));
  }

  waitUntilIdle() {
    return this.page.evaluate(untilIdle);
  }

  find(name: string | RegExp, role: Role = 'button') {
    return this.page.getByRole(role, { name, exact: true });
  }

  async press(name: string | RegExp, role: Role = 'button') {
    await this.find(name, role).click();
    await this.waitUntilIdle();
  }

  async slide(name: string, value: number) {
    await this.find(name, 'slider').fill(String(value));
    await this.waitUntilIdle();
  }

  async choose(name: string, option: string) {
    await this.find(name, 'combobox').selectOption(option);
    await this.waitUntilIdle();
  }

  async valueOf(name: string) {
    return Number(await this.find(name, 'slider').inputValue());
  }

  async unfold(...titles: string[]) {
    for (const name of titles) {
      const heading = this.page.getByRole('heading').getByRole('button', { name, exact: true });
      if ((await heading.getAttribute('aria-expanded')) === 'false') await heading.click();
    }
    await this.waitUntilIdle();
  }

  async type(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.waitUntilIdle();
  }

  /** The place on the screen that lies at these shares of an element's sides. */
  async placeIn(target: Locator, across = 0.5, down = 0.5) {
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = (await target.boundingBox())!;
    return { x: x + across * width, y: y + down * height };
  }

  async drag(from: Place, to: Place = from) {
    const { mouse } = this.page;
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 3 });
    await mouse.up();
    await this.waitUntilIdle();
  }

  /** Moves some fingers together, each from one place to another. */
  async swipe(...fingers: [from: Place, to: Place][]) {
    const screen = await this.page.context().newCDPSession(this.page);
    for (let step = 0; step <= 8; step++) {
      const along = (from: number, to: number) => from + ((to - from) * step) / 8;
      const touchPoints = fingers.map(([from, to], id) => ({
        id,
        x: along(from.x, to.x),
        y: along(from.y, to.y),
      }));
      await screen.send('Input.dispatchTouchEvent', { type: step ? 'touchMove' : 'touchStart', touchPoints });
    }
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await this.waitUntilIdle();
  }

  /** Gives files, by their names, to the picker that a button opens. */
  async open(files: Record<string, Buffer>, button = 'Open photos') {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.find(button).click()]);
    await chooser.setFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: '' })));
    await this.waitUntilIdle();
  }

  /** Hands the page files as a drop or a paste does, one event for each, with no pause between. */
  async hand(type: 'drop' | 'paste', files: Record<string, Buffer>) {
    await this.page.evaluate(
      ({ type, files }) => {
        for (const [name, bytes] of files) {
          const data = new DataTransfer();
          data.items.add(new File([Uint8Array.fromBase64(bytes)], name));
          const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
          document.body.dispatchEvent(new (type === 'drop' ? DragEvent : ClipboardEvent)(type, init));
        }
      },
      { type, files: Object.entries(files).map(([name, bytes]) => [name, bytes.toString('base64')]) },
    );
    await this.waitUntilIdle();
  }

  async reload() {
    await this.page.reload();
    await this.waitUntilIdle();
  }

  /** Exports from the Edit view. */
  async exported(format = 'PNG') {
    await this.unfold('Export');
    await this.choose('Format', format);
    const file = await this.download(`Export ${format}`);
    return { ...file, ...(await decode(file.bytes)) };
  }

  /** Presses a button, and gives the file that it saves. */
  async download(button: string | RegExp) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async loseDevice() {
    await this.page.evaluate(async () => {
      const device = devices.at(-1)!;
      device.destroy();
      await device.lost;
    });
    await this.waitUntilIdle();
  }

  countDevices() {
    return this.page.evaluate(() => devices.length);
  }

  /** The pixels on the screen where a canvas is, without what lies over it. */
  async shown() {
    const style = '.app-messages, .edit-overlay, .edit-badge, .edit-grip { visibility: hidden }';
    return decode(await this.page.locator('canvas:visible').first().screenshot({ style }));
  }

  async message() {
    return (await this.page.getByRole('alert').allTextContents()).join('');
  }
}
