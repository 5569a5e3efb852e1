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
    limit: 200_000,
    source: "export * from 'wgcv'; export * as registry from 'wgcv/registry';",
  },
];

/**
 * @param {string} source
 * @returns {Promise<number>}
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
  // What is imported only when it is needed does not count.
  const eager = output.filter((file) => !file.isDynamicEntry);
  return eager.reduce((sum, file) => sum + gzipSync(file.code ?? file.source).length, 0);
}

for (const { name, limit, source } of BUNDLES) {
  const size = await gzippedSize(source);
  console.log(`${name}: ${size} bytes gzip, ${size > limit ? 'OVER' : 'within'} the limit of ${limit}`);
  if (size > limit) process.exitCode = 1;
}
