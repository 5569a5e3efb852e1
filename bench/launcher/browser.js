import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright';
import { createServer } from 'vite';
import { chromiumFlags, ensureChromium } from '../../scripts/chromium.js';
import { within } from './deadline.js';

const START_MS = 45_000;

/**
 * Serves the benchmark and opens it. `call` runs an export of page/main.ts; `restart` replaces a browser
 * that has crashed or hung.
 * @param {import('../page/suite.ts').Settings} settings
 * @param {number} timeoutMs
 * @param {Function} [timeOpenCl]
 */
export async function openBrowser(settings, timeoutMs, timeOpenCl) {
  const server = await createServer({
    configFile: fileURLToPath(new URL('../vite.config.ts', import.meta.url)),
  });
  /** @type {import('playwright').Browser | undefined} */
  let browser;
  /** @type {import('playwright').Page} */
  let page;

  /** @type {(name: string, args: unknown[]) => Promise<any>} */
  const evaluate = (name, args) =>
    page
      .evaluate(async ({ path, name, args }) => (await import(path))[name](...args), {
        path: '/page/main.ts',
        name,
        args,
      })
      .catch((error) => {
        throw new Error(error.message.split('\n')[0].replace(/^page\.evaluate: (Error: )?/, ''));
      });

  async function restart() {
    await browser?.close();
    // Without this, Chromium rounds the timestamps that `profile` reads.
    const args = [...chromiumFlags(!settings.software), '--enable-webgpu-developer-features'];
    browser = await chromium.launch({ executablePath: ensureChromium(), args });
    page = await browser.newPage();
    if (timeOpenCl) await page.exposeFunction('timeOpenCl', timeOpenCl);
    await page.goto(server.resolvedUrls?.local[0] ?? '');
    return {
      adapter: await within(START_MS, evaluate('start', [settings]), 'WebGPU adapter'),
      browser: browser.version(),
    };
  }

  async function close() {
    await browser?.close();
    await server.close();
  }

  /** @type {(name: string, ...args: unknown[]) => Promise<any>} */
  const call = (name, ...args) => within(timeoutMs, evaluate(name, args));

  try {
    await server.listen();
    return { machine: await restart(), call, restart, close };
  } catch (error) {
    await close();
    throw error;
  }
}
