import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type BrowserContextOptions, type Page } from 'playwright';
import { build, preview } from 'vite';
import { chromiumFlags, findChromium } from '../../scripts/chromium.js';

const PATIENCE_MS = 120_000;

type Visit = BrowserContextOptions & { view?: string; before?: () => unknown };

/** Builds the demo as `npm run build:demo` does, serves it from a sub-path, and starts Chromium. */
export async function startDemo(flags: string[] = []) {
  const outDir = await mkdtemp(join(tmpdir(), 'wgcv-demo-'));
  const config = {
    configFile: fileURLToPath(new URL('../../vite.config.ts', import.meta.url)),
    logLevel: 'error',
    build: { outDir, reportCompressedSize: false },
  } as const;
  await build(config);
  const server = await preview({ ...config, base: '/some/folder/', preview: { host: '127.0.0.1', port: 0 } });
  const url = server.resolvedUrls!.local[0];
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...chromiumFlags(), ...flags],
  });
  const blank = await browser.newPage();

  return {
    url,

    /** A new tab on the demo. `before` runs in the page ahead of its scripts; other options are Playwright's. */
    async visit({ view = '', before = () => {}, ...options }: Visit = {}) {
      const page = await browser.newPage({ viewport: { width: 800, height: 640 }, ...options });
      const user = new User(page);
      page.setDefaultTimeout(PATIENCE_MS);
      await page.addInitScript(trackDevices);
      await page.addInitScript(before);
      await page.goto(view ? `${url}#${view}` : url);
      await user.waitUntilIdle();
      return user;
    },

    /** Makes a PNG file with the browser's encoder, so that the library has no part in it. */
    async encodePng(width: number, height: number, colorAt: (x: number, y: number) => number[]) {
      const bytes = Array.from({ length: width * height }, (_, i) =>
        colorAt(i % width, Math.floor(i / width)),
      ).flat();
      const url = await blank.evaluate(
        ({ width, height, bytes }) => {
          const canvas = Object.assign(document.createElement('canvas'), { width, height });
          canvas.getContext('2d')!.putImageData(new ImageData(Uint8ClampedArray.from(bytes), width), 0, 0);
          return canvas.toDataURL();
        },
        { width, height, bytes },
      );
      return Buffer.from(url.split(',')[1], 'base64');
    },

    /** The pixels of an exported file or a screenshot. */
    async decode(file: Buffer) {
      const { width, height, base64 } = await blank.evaluate(async (encoded) => {
        const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(encoded)]));
        const { width, height } = bitmap;
        const brush = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
        brush.drawImage(bitmap, 0, 0);
        return {
          width,
          height,
          base64: new Uint8Array(brush.getImageData(0, 0, width, height).data).toBase64(),
        };
      }, file.toString('base64'));
      const data = Buffer.from(base64, 'base64');
      const at = (x: number, y: number) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
      return { width, height, data, at };
    },

    async stop() {
      await browser.close();
      await server.close();
      await rm(outDir, { recursive: true });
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

  async waitUntilIdle() {
    await this.page.evaluate(async () => {
      // Effects and layout changes start their work a frame late, so one calm frame proves nothing.
      for (let calm = 0; calm < 3;) {
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        calm = document.querySelector('[aria-busy=true]') ? 0 : calm + 1;
      }
    });
  }

  async press(name: string | RegExp, role: Parameters<Page['getByRole']>[0] = 'button') {
    await this.page.getByRole(role, { name, exact: true }).click();
    await this.waitUntilIdle();
  }

  async slide(name: string, value: number) {
    await this.page.getByRole('slider', { name, exact: true }).fill(String(value));
    await this.waitUntilIdle();
  }

  async choose(name: string, option: string) {
    await this.page.getByRole('combobox', { name, exact: true }).selectOption(option);
    await this.waitUntilIdle();
  }

  async open(name: string, buffer: Buffer) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.press('Open a photo')]);
    await chooser.setFiles({ name, buffer, mimeType: '' });
    await this.waitUntilIdle();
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

  /** A screenshot of a canvas, for `decode`. */
  lookAtCanvas(index = 0) {
    return this.page.locator('canvas:visible').nth(index).screenshot();
  }

  async message() {
    return (await this.page.getByRole('alert').allTextContents()).join('');
  }
}
