import { rmSync } from 'node:fs';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type TestProjectConfiguration } from 'vitest/config';
import type { BrowserProviderOption } from 'vitest/node';
import { chromiumFlags, findChromium } from './scripts/chromium.js';
import { docExamples } from './scripts/doc-examples-plugin.ts';
import { firefox } from './scripts/firefox.js';
import { fromSources } from './vite.config.ts';

// Runs that share a checkout would otherwise replace each other's pre-bundled dependencies.
const cacheDir = `${import.meta.dirname}/node_modules/.vite/run-${process.pid}`;
process.once('exit', () => rmSync(cacheDir, { recursive: true, force: true }));

const shared = {
  include: ['test/**/*.test.ts'],
  // Files share their modules, so OpenCV loads and the device starts once for each worker.
  isolate: false,
  env: process.env.WGCV_MATRIX ? { WGCV_MATRIX: process.env.WGCV_MATRIX } : {},
  testTimeout: 300_000,
  hookTimeout: 300_000,
};

const library = { ...fromSources, plugins: [fromSources.plugins, docExamples()], cacheDir };

function inBrowser(
  name: 'chromium' | 'firefox',
  provider: BrowserProviderOption,
  more: object = {},
): TestProjectConfiguration {
  return {
    ...library,
    // Serves opencv.js as it is: it is too large to transform on every run.
    publicDir: 'node_modules/@techstark/opencv-js/dist',
    // A dependency found late would reload the page in the middle of a test.
    optimizeDeps: {
      noDiscovery: true,
      include: ['fast-check', 'fast-png', 'crc-32', 'exifreader', 'geotiff', '@xmldom/xmldom'],
    },
    test: {
      ...shared,
      ...more,
      name: `${name}-browser`,
      exclude: ['**/*.node.test.ts'],
      browser: {
        enabled: true,
        headless: true,
        screenshotFailures: false,
        connectTimeout: 300_000,
        provider,
        instances: [{ browser: name, name }],
      },
    },
  };
}

export default defineConfig({
  cacheDir,
  test: {
    projects: [
      inBrowser(
        'chromium',
        playwright({ launchOptions: { executablePath: findChromium(), args: chromiumFlags() } }),
      ),
      // Firefox is idle for much of each test, so many run side by side.
      inBrowser('firefox', firefox(), {
        globalSetup: 'scripts/lavapipe.js',
        maxWorkers: 6,
        sequence: { groupOrder: 2 },
      }),
      {
        ...library,
        test: {
          ...shared,
          name: 'node',
          exclude: ['**/*.browser.test.ts'],
          globalSetup: ['scripts/lavapipe.js', 'scripts/compilers/folders.js'],
          setupFiles: 'test/support/record-modules.ts',
          // Compiling takes most of the time, and uses one core.
          maxWorkers: '100%',
          sequence: { groupOrder: 3 },
        },
      },
      {
        ...library,
        test: {
          ...shared,
          // scripts/test-deno.js starts vitest under Deno for this.
          name: 'deno',
          exclude: ['**/*.{browser,node}.test.ts'],
          globalSetup: 'scripts/lavapipe.js',
          maxWorkers: '100%',
        },
      },
      {
        cacheDir,
        test: {
          ...shared,
          name: 'demo',
          include: ['test/demo/*.e2e.ts'],
          exclude: ['**/firefox.e2e.ts'],
          maxWorkers: '100%',
          // After the library's tests, so that two browsers do not compete for the CPU.
          sequence: { groupOrder: 1 },
        },
      },
      {
        cacheDir,
        test: {
          ...shared,
          name: 'demo-firefox',
          include: ['test/demo/firefox.e2e.ts'],
          globalSetup: 'scripts/lavapipe.js',
          sequence: { groupOrder: 4 },
        },
      },
      {
        cacheDir,
        test: {
          ...shared,
          name: 'package',
          include: ['test/package/*.e2e.ts'],
          globalSetup: 'scripts/lavapipe.js',
        },
      },
    ],
  },
});
