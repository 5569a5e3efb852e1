import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumFlags, findChromium } from '../../scripts/chromium.js';
import { makeDng, makeTiff, text } from '../support/photo-files.ts';
import { installFromGit, installFromTarball, run, snapshot } from './project.ts';

/** What `edit` in app/photo.js makes of `photo`. */
const EDITED = Array.from({ length: 21 * 10 }, (_, index) => {
  const [x, y] = [23 - (index % 21), 2 + Math.floor(index / 21)];
  return [255 - x * 6, 255 - y * 8, 155, 255];
}).flat();

const PHOTOS = {
  '/a.dng': Buffer.from(makeDng(() => [0.2, 0.2, 0.2])),
  '/a.heic': readFileSync(new URL('../files/ramp.heic', import.meta.url)),
  '/a.tif': Buffer.from(
    makeTiff({ data: Uint16Array.of(1, 2), width: 2, height: 1, channels: 1 }, { 272: text('Scanner') }),
  ),
};
/** What `describe` in app/formats.js makes of them. */
const OPENED = ['96 × 64 f32, Maker Model One', '100 × 150 u8, Maker Model One', '2 × 1 u16, Scanner'];

const DAWN = pathToFileURL(createRequire(import.meta.url).resolve('webgpu')).href;
const CORE_LIMIT = 48_000;

const folder = mkdtempSync(join(tmpdir(), 'wgcv-package-'));
const repository = join(folder, 'repository');
let project, browser;

beforeAll(async () => {
  await snapshot(repository);
  project = await installFromTarball(repository, join(folder, 'from-tarball'));
  browser = await chromium.launch({ executablePath: findChromium(), args: chromiumFlags() });
});

afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true, force: true });
});

test('the installed README has no dead link', () => {
  const installed = join(project, 'node_modules/wgcv');
  const links = [...readFileSync(join(installed, 'README.md'), 'utf8').matchAll(/\]\((?!\w+:)([^)#]+)/g)];
  expect(links.length).toBeGreaterThan(10);
  expect(links.map(([, link]) => link).filter((link) => !existsSync(join(installed, link)))).toEqual([]);
});

const node = (cwd, ...args) => run(cwd, process.execPath, ...args);

function filesIn(path) {
  const entries = readdirSync(path, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((each) => [each.slice(path.length), readFileSync(each)]));
}

/** The built files by path, and the code that loads at the start. A decoder that is fetched when needed is not in that. */
async function bundle(bundler, entry) {
  await node(project, 'bundle.js', bundler, entry);
  const files = filesIn(join(project, 'out', bundler, entry));
  const main = Object.keys(files).find((path) => new RegExp(`/(main|${entry}(-.+)?)\\.js$`).test(path));
  const imported = String(files[main]).matchAll(/(?:from|import) ?"(\.\/[^"]+)"/g);
  const chunks = Array.from(imported, ([, name]) => files[join(main, '..', name)]);
  return { files, main, code: [files[main], ...chunks].join('\n') };
}

/** An empty page in a secure context, beside `files`. They are really served, since a worker's worker is not intercepted. */
async function pageServing(files) {
  const server = createServer(({ url }, response) => {
    const type = url.endsWith('.wasm') ? 'application/wasm' : 'text/javascript';
    response
      .writeHead(200, { 'Content-Type': files[url] ? type : 'text/html' })
      .end(files[url] ?? '<!doctype html>');
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as any).port}/`);
  return page;
}

async function expectToRunOnDawn(cwd) {
  expect(JSON.parse(await node(cwd, 'dawn.js', DAWN))).toEqual({ pixels: EDITED, globals: [] });
}

/** Runs a program in a page, and then in the module worker that the page starts. */
async function expectResult(bundler, program, expected) {
  const { files, main } = await bundle(bundler, `${program}-page`);
  const page = await pageServing({ ...files, ...PHOTOS });
  await page.addScriptTag({ type: 'module', url: main });
  expect(await page.evaluate('inPage()')).toEqual(expected);
  expect(await page.evaluate('inWorker()')).toEqual(expected);
  await page.close();
}

describe.each(['vite', 'webpack', 'esbuild'])('%s', (bundler) => {
  test('edits a photo in a page and in a module worker', () =>
    expectResult(bundler, 'edit', { read: EDITED, encoded: EDITED, drawn: EDITED }));

  test('opens RAW, HEIC and TIFF in both', () => expectResult(bundler, 'formats', OPENED));

  test('ships no reader of those to an app that does not call openPhoto', async () => {
    const { files } = await bundle(bundler, 'edit-page');
    expect(
      /LibRaw|libheif|GeoKeyDirectory|ISOSpeedRatings/.exec(Object.values(files).join())?.[0],
    ).toBeUndefined();
  });

  test('shakes createContext, load, gaussianBlur and draw down to the size that the alarm allows', async () => {
    const size = gzipSync((await bundle(bundler, 'core')).code).length;
    console.log(`${bundler}: ${size} bytes gzip`);
    expect(size).toBeLessThanOrEqual(CORE_LIMIT);
  });

  test('ships add without the rest of its family or their shaders', async () => {
    const { code } = await bundle(bundler, 'one-op');
    const installed = (file) => import(pathToFileURL(join(project, 'node_modules/wgcv/dist', file)).href);
    const { ops } = await installed('registry.js');
    // esbuild escapes what is not ASCII.
    const text = code.replace(/\\u(\w{4})|\\x(\w{2})/g, (_, long, short) =>
      String.fromCharCode(parseInt(long ?? short, 16)),
    );
    expect(Object.keys(ops).filter((name) => text.includes(ops[name].help))).toEqual(['add']);

    const shipped = new Set(code.match(/[\w-]+\/[\w-]+\.wgsl/g));
    expect([...shipped].toSorted()).toEqual([
      'arithmetic/exact.wgsl',
      'arithmetic/operand.wgsl',
      'lib/order.wgsl',
    ]);
  });
});

test('edits a photo in Node, given only the gpu of Dawn', () => expectToRunOnDawn(project));

test('opens RAW, HEIC and TIFF in Node', async () => {
  for (const [path, bytes] of Object.entries(PHOTOS)) writeFileSync(join(project, path), bytes);
  expect(JSON.parse(await node(project, 'formats-node.js', DAWN))).toEqual(OPENED);
});

test('runs every op’s example, and names the file and line of a mistake in a shader', async () => {
  const { ran, listed, message } = JSON.parse(await node(project, 'examples.js', DAWN));
  expect([ran, listed > 60]).toEqual([listed, true]);
  expect(message).toMatch(/pixel\/threshold\.wgsl:\d+: /);
});

test('does nothing when a server imports it', async () => {
  expect(JSON.parse(await node(project, 'server.js'))).toEqual({ touched: [], added: [], listed: true });
});

test.each([
  ['5', 'dom'],
  ['5', 'webworker'],
  ['7', 'dom'],
  ['7', 'webworker'],
])('has types that compile under TypeScript %s for %s', async (version, lib) => {
  const tsc = `node_modules/${version === '5' ? 'typescript5' : 'typescript'}/bin/tsc`;
  const flags = `--noEmit --strict --skipLibCheck false --target es2022 --module nodenext --lib es2022,${lib}`;
  const types = version === '5' ? ['--types', '@webgpu/types'] : [];
  const files = [
    'types.ts',
    ...(lib === 'dom' ? ['types-dom.ts'] : version === '5' ? ['webgpu-in-worker.d.ts'] : []),
  ];
  expect(await node(project, tsc, '--version')).toContain(`Version ${version}.`);
  expect(await node(project, tsc, ...flags.split(' '), ...types, ...files)).toBe('');
});

test('builds itself from a git URL into the same files as the tarball', async () => {
  const fromGit = await installFromGit(repository, join(folder, 'from-git'));
  expect(filesIn(join(fromGit, 'node_modules/wgcv'))).toEqual(filesIn(join(project, 'node_modules/wgcv')));
  await expectToRunOnDawn(fromGit);
});
