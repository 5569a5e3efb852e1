import { rmSync } from 'node:fs';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { chromiumFlags, findChromium } from './scripts/chromium.js';
import { docExamples } from './scripts/doc-examples-plugin.ts';
import { packedWgsl } from './scripts/wgsl-plugin.ts';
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

export default defineConfig({
  cacheDir,
  test: {
    projects: [
      {
        ...fromSources,
        // The shaders as they are published; Node runs them as they are written.
        plugins: [packedWgsl(), docExamples()],
        cacheDir,
        // Serves opencv.js as it is: it is too large to transform on every run.
        publicDir: 'node_modules/@techstark/opencv-js/dist',
        // A dependency found late would reload the page in the middle of a test.
        optimizeDeps: { noDiscovery: true, include: ['fast-check'] },
        test: {
          ...shared,
          name: 'browser',
          exclude: ['**/*.node.test.ts'],
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            connectTimeout: 300_000,
            provider: playwright({
              launchOptions: { executablePath: findChromium(), args: chromiumFlags() },
            }),
            instances: [{ browser: 'chromium', name: 'chromium' }],
          },
        },
      },
      {
        ...fromSources,
        plugins: [fromSources.plugins, docExamples()],
        cacheDir,
        test: {
          ...shared,
          name: 'node',
          exclude: ['**/*.browser.test.ts'],
          globalSetup: 'scripts/lavapipe.js',
        },
      },
      {
        ...fromSources,
        plugins: [packedWgsl(), docExamples()],
        cacheDir,
        test: {
          ...shared,
          // scripts/test-deno.js starts vitest under Deno for this.
          name: 'deno',
          exclude: ['**/*.{browser,node}.test.ts'],
          globalSetup: 'scripts/lavapipe.js',
        },
      },
      {
        cacheDir,
        test: {
          ...shared,
          name: 'demo',
          include: ['test/demo/*.e2e.ts'],
          // After the library's tests, so that two browsers do not compete for the CPU.
          sequence: { groupOrder: 1 },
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
