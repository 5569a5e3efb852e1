import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';
import { stripComments } from '../src/core/shader.ts';
import { shortenGlobals, shortenLocals, stripSpaces } from './wgsl-minify.ts';
import { unroll } from './wgsl-unroll.ts';

const SHADERS = fileURLToPath(new URL('../shaders', import.meta.url));
const SOURCES = fileURLToPath(new URL('../src', import.meta.url));
const PACKED = normalizePath(join(SOURCES, 'shaders.js'));
const INCLUDE = /^[ \t]*#include[ \t]+"([^"\n]+)"[ \t]*$/gm;
/** Users' kernels are compiled beside these, and may call them. */
const PUBLIC = /^kernel\//;

const fileOf = (path: string): string => normalizePath(relative(SHADERS, path));
const exportOf = (path: string): string => fileOf(path).replace(/\W/g, '_');

function filesIn(folder: string, ending: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name.endsWith(ending)).map((name) => join(folder, name));
}

/** A file's code, with its lines in place, and the paths that it includes. */
function parse(path: string, source: string): { code: string; includes: string[] } {
  const text = stripComments(source);
  const includes = Array.from(text.matchAll(INCLUDE), ([, included]) => join(dirname(path), included));
  return { code: unroll(text.replace(INCLUDE, '')), includes };
}

/** Makes a `.wgsl` file a module whose default export is a `Shader`. Includes become imports. */
export function wgsl(): Plugin {
  const handler = (source: string, path: string): object => {
    const { code, includes } = parse(path, source);
    const imports = includes.map(
      (each) => `import ${exportOf(each)} from ${JSON.stringify(normalizePath(each))};`,
    );
    const fields = `file: '${fileOf(path)}', code: ${JSON.stringify(code)}, includes: [${includes.map(exportOf).join()}]`;
    return {
      code: `${imports.join('')}export default { ${fields} };`,
      map: { mappings: '' },
      moduleType: 'js',
    };
  };
  return { name: 'wgsl', transform: { filter: { id: /\.wgsl$/ }, handler } };
}

/** Every shader, minified, as the exports of one module: side by side they compress far better. */
function packedModule(): string {
  const paths = filesIn(SHADERS, '.wgsl').toSorted();
  const parsed = paths.map((path) => parse(path, readFileSync(path, 'utf8')));
  const sources = filesIn(SOURCES, '.ts').map((path) => readFileSync(path, 'utf8'));
  const shared = parsed.filter((_, index) => PUBLIC.test(fileOf(paths[index]))).map(({ code }) => code);
  const codes = shortenGlobals(
    parsed.map(({ code }) => code),
    [...sources, ...shared].join('\n'),
  );

  const lines = new Map<string, string>();
  const add = (path: string): string => {
    const index = paths.indexOf(path);
    const includes = parsed[index].includes.map(add).join();
    const code = JSON.stringify(stripSpaces(shortenLocals(codes[index]).replace(/\s+/g, ' ')));
    lines.set(
      path,
      `export const ${exportOf(path)} = { code: ${code}${includes && `, includes: [${includes}]`} };`,
    );
    return exportOf(path);
  };
  for (const path of paths) add(path);
  return [...lines.values()].join('\n');
}

/** The published form of `wgsl()`. It keeps no file names or lines. */
export function packedWgsl(): Plugin {
  return {
    name: 'packed-wgsl',
    enforce: 'pre',
    resolveId: (id) => (id === PACKED || id === '/src/shaders.js' ? PACKED : null),
    load(id) {
      if (id === PACKED) return packedModule();
      if (!id.endsWith('.wgsl')) return null;
      return {
        code: `export { ${exportOf(id)} as default } from ${JSON.stringify(PACKED)};`,
        moduleType: 'js',
      };
    },
  };
}
