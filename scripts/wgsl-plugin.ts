import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';
import { stripComments } from '../src/core/shader.ts';
import { unroll } from './wgsl-unroll.ts';

const SHADERS = fileURLToPath(new URL('../shaders', import.meta.url));
const INCLUDE = /^[ \t]*#include[ \t]+"([^"\n]+)"[ \t]*$/gm;

const fileOf = (path: string): string => normalizePath(relative(SHADERS, path));
const exportOf = (path: string): string => fileOf(path).replace(/\W/g, '_');

/** A file's code, with its lines in place, and the paths that it includes. */
function parse(path: string, source: string): { code: string; includes: string[] } {
  // Indentation is a third of the text, and means nothing to a compiler.
  const text = stripComments(source).replace(/^ +| +$/gm, '');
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
