import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';
import { stripComments } from '../src/core/shader.ts';
import { shortenLocals, stripSpaces } from './wgsl-minify.ts';

const SHADERS = fileURLToPath(new URL('../shaders', import.meta.url));
const INCLUDE = /^[ \t]*#include[ \t]+"([^"\n]+)"[ \t]*$/gm;

/** Makes a `.wgsl` file a module whose default export is a `Shader`. */
export function wgsl(): Plugin {
  return {
    name: 'wgsl',
    transform: {
      filter: { id: /\.wgsl$/ },
      handler: (source, id) => ({
        code: shaderModule(source, normalizePath(relative(SHADERS, id))),
        map: { mappings: '' },
        moduleType: 'js',
      }),
    },
  };
}

/** Includes become imports, so that a bundle holds each shared file once. */
function shaderModule(source: string, file: string): string {
  const text = stripComments(source);
  const paths = Array.from(text.matchAll(INCLUDE), ([, path]) => (path.startsWith('.') ? path : `./${path}`));
  const imports = paths.map((path, i) => `import include${i} from ${JSON.stringify(path)};\n`).join('');
  const includes = paths.map((_, i) => `include${i}`).join(', ');
  const code = JSON.stringify(stripSpaces(shortenLocals(text.replace(INCLUDE, ''))));
  return `${imports}export default { file: ${JSON.stringify(file)}, code: ${code}, includes: [${includes}] };\n`;
}
