// Bundles the built package as an app would, and raises the alarm if a bundle is over its limit.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { ROOT } from './run.js';

const BUNDLES = [
  {
    name: 'createContext, load, gaussianBlur, draw',
    limit: 48_000,
    source: "export { createContext, load, gaussianBlur, draw } from 'wgcv';",
  },
  {
    name: 'everything',
    limit: 250_000,
    source: "export * from 'wgcv'; export * as registry from 'wgcv/registry';",
  },
];

/**
 * @param {string} source
 * @returns {Promise<{ size: number, later: number }>}
 */
async function gzippedSize(source) {
  const entry = join(ROOT, 'app.js').replaceAll('\\', '/');
  const { output } = await build({
    configFile: false,
    root: ROOT,
    logLevel: 'warn',
    plugins: [
      {
        name: 'app',
        resolveId: (id) => (id === entry ? id : null),
        load: (id) => (id === entry ? source : null),
      },
    ],
    build: {
      write: false,
      target: 'es2022',
      modulePreload: false,
      rolldownOptions: { input: entry, preserveEntrySignatures: 'strict' },
    },
  });
  const gzipped = (/** @type {any[]} */ files) =>
    files.reduce((sum, file) => sum + gzipSync(file.code ?? file.source).length, 0);
  const first = new Set(output.filter((file) => file.isEntry));
  for (const { imports } of first)
    for (const file of output) if (imports.includes(file.fileName)) first.add(file);
  return { size: gzipped([...first]), later: gzipped(output.filter((file) => !first.has(file))) };
}

for (const { name, limit, source } of BUNDLES) {
  const { size, later } = await gzippedSize(source);
  const verdict = `${size > limit ? 'OVER' : 'within'} the limit of ${limit}`;
  console.log(`${name}: ${size} bytes gzip, ${verdict}, and ${later} more that are fetched when needed`);
  if (size > limit) process.exitCode = 1;
}
