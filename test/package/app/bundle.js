// node bundle.js BUNDLER ENTRY: builds ENTRY.js for production, with stock settings, into out/BUNDLER/ENTRY/.
import { resolve } from 'node:path';
import { promisify } from 'node:util';

const [bundler, name] = process.argv.slice(2);
const entry = resolve(`${name}.js`);
const outDir = resolve('out', bundler, name);

const bundlers = {
  async vite() {
    const { build } = await import('vite');
    await build({ logLevel: 'warn', build: { outDir, rolldownOptions: { input: entry } } });
  },
  async webpack() {
    const { default: webpack } = await import('webpack');
    const stats = await promisify(webpack)({ mode: 'production', entry, output: { path: outDir } });
    if (stats.hasErrors()) throw new Error(stats.toString('errors-only'));
  },
  async esbuild() {
    const { build } = await import('esbuild');
    await build({
      entryPoints: [entry],
      bundle: true,
      minify: true,
      format: 'esm',
      splitting: true,
      outdir: outDir,
    });
  },
};

await bundlers[bundler]();
