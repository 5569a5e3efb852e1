// Finds and configures Chromium for the tests and the benchmark. Needs only Node's built-ins to load.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const WEBGPU = ['--enable-unsafe-webgpu', '--enable-features=Vulkan'];
const SWIFTSHADER = [
  '--use-angle=swiftshader',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  // SwiftShader takes seconds to compile this extension's clearing of workgroup memory. Without it, Dawn writes a loop.
  '--disable-dawn-features=use_vulkan_zero_initialize_workgroup_memory_extension',
];
const HARDWARE = ['--use-angle=vulkan', '--disable-vulkan-surface', '--ignore-gpu-blocklist'];
const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/**
 * Launch flags for SwiftShader, or for the real GPU when `WGCV_GPU=hardware`.
 * @param {boolean} [hardware]
 * @returns {string[]}
 */
export function chromiumFlags(hardware = process.env.WGCV_GPU === 'hardware') {
  return [...WEBGPU, ...(hardware ? HARDWARE : SWIFTSHADER), ...OFFLINE];
}

/**
 * The executable named by `CHROMIUM`, else one on PATH, else one that Playwright has downloaded.
 * @returns {string | undefined}
 */
export function findChromium() {
  if (process.env.CHROMIUM) return onPath([process.env.CHROMIUM]) ?? process.env.CHROMIUM;
  return onPath(NAMES) ?? downloaded();
}

/**
 * Like `findChromium`, but installs a browser when there is none.
 * @returns {string}
 */
export function ensureChromium() {
  const installers = ['npx playwright install --no-shell chromium'];
  if (process.getuid?.() === 0) installers.push('apt-get update && apt-get install -y chromium');
  for (const command of installers) {
    if (findChromium()) break;
    try {
      execSync(command, { stdio: 'inherit' });
    } catch {
      console.warn(`Failed: ${command}`);
    }
  }
  const path = findChromium();
  if (!path) throw new Error('Chromium could not be installed. Install it, or set CHROMIUM to its path.');
  return path;
}

/** @param {string[]} names */
function onPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** @returns {string | undefined} */
function downloaded() {
  const path = createRequire(import.meta.url)('playwright-core').chromium.executablePath();
  return existsSync(path) ? path : undefined;
}
