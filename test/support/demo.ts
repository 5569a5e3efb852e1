import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { chromium, type Page } from 'playwright';
import { createServer } from 'vite';
import { chromiumFlags, findChromium } from '../../scripts/chromium.js';

const PATIENCE_MS = 120_000;

/** Serves the demo as `npm start` does, on a free local port, and starts Chromium. */
export async function startDemo() {
  const server = await createServer({
    configFile: fileURLToPath(new URL('../../vite.config.ts', import.meta.url)),
    logLevel: 'warn',
    // Saving a source file must not reload a page under test.
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  });
  await server.listen();
  const browser = await chromium.launch({ executablePath: findChromium(), args: chromiumFlags() });
  const blank = await browser.newPage();

  return {
    /** A new tab on the demo. `before` runs in the page ahead of its scripts. */
    async visit({ before = () => {}, viewport = { width: 800, height: 640 } } = {}) {
      const page = await browser.newPage({ viewport });
      const user = new User(page);
      page.setDefaultTimeout(PATIENCE_MS);
      await page.addInitScript(before);
      await page.goto(server.resolvedUrls!.local[0]);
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
    },
  };
}

/** What a person can do on the page. Each action ends when the page has finished its work. */
export class User {
  readonly page: Page;
  readonly uncaught: Error[] = [];

  constructor(page: Page) {
    this.page = page;
    page.on('pageerror', (error) => this.uncaught.push(error));
  }

  async waitUntilIdle() {
    // Resets and layout changes start their work a frame late.
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
    );
    await this.page.locator('#stage[aria-busy=false]').waitFor();
  }

  async press(name: string, role: 'button' | 'switch' = 'button') {
    await this.page.getByRole(role, { name }).click();
    await this.waitUntilIdle();
  }

  async slide(name: string, value: number) {
    await this.page.getByRole('slider', { name }).fill(String(value));
    await this.waitUntilIdle();
  }

  async open(name: string, buffer: Buffer) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.press('Open a photo')]);
    await chooser.setFiles({ name, buffer, mimeType: '' });
    await this.waitUntilIdle();
  }

  async export(format: 'PNG' | 'JPEG') {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.press(`Export ${format}`),
    ]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  lookAtCanvas() {
    return this.page.locator('canvas').screenshot();
  }

  async message() {
    return (await this.page.getByRole('alert').allTextContents()).join('');
  }
}
