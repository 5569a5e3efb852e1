import border from '../../shaders/lib/border.wgsl';
import inputTemplate from '../../shaders/lib/input.wgsl';
import mapEntry from '../../shaders/lib/map.wgsl';
import tile from '../../shaders/lib/tile.wgsl';
import { BORDERS } from '../core/border.ts';
import { filesOf } from '../core/shader.ts';
import { clampIndexes } from '../wgsl/bounds.ts';
import { generated, type Chunk, type Module } from '../wgsl/module.ts';
import { formatCode, loadCode, runCode, writeCode } from './codec.ts';
import { elementOf, nameOf, type Part, type Program } from './program.ts';
import { storeCode } from './store-code.ts';
import { uniformCode } from './uniforms.ts';

export const instance = (name: string, template: string): string => template.replace(/\bit_/g, `${name}_`);

/** Gives everything that the chunks declare a suffix, so that fused steps cannot collide. */
function isolate(chunks: readonly Chunk[], suffix: string): Chunk[] {
  const declaration = /\b(?:(?:fn|const|override|alias|struct)\s+|var\s*<[^>]*>\s*)(\w+)/g;
  const declared = new Set(
    chunks.flatMap(({ code }) => [...code.matchAll(declaration)].map((match) => match[1])),
  );
  const rename = (word: string): string => (declared.has(word) ? word + suffix : word);
  // Struct members keep their names, both where they are declared and after a dot.
  const visit = (match: string, struct?: string): string =>
    struct ? struct.replace(/\w+\b(?!\s*:)/g, rename) : rename(match);
  return chunks.map(({ file, code }) => ({
    file,
    code: code.replace(/(\bstruct\s[^}]*)|[.@]\s*\w+|\w+/g, visit),
  }));
}

/** Composes a program's module: each step's files, and the prelude that overrides cannot express. */
export function sourceOf(program: Program): Module {
  const { parts, reads, output, run, rows, workgroup } = program;
  const overrides: Record<string, number> = {};
  const writable: boolean[] = output ? [true] : [];
  const bind = (name: string, element: string, write = false): string =>
    `@group(0) @binding(${writable.push(write)}) var<storage,${write ? 'read_write' : 'read'}> ${name}:array<${element}>;`;

  // Bindings are numbered as dispatches list them: output, scratch, inputs, data.
  const scratch = Object.entries(parts[0].code.scratch ?? {}).map(([name, element]) =>
    bind(name, element, true),
  );
  const inputBindings = reads.map(() => bind('it_buffer', 'vec4u'));

  const partChunks = ({ node, code }: Part, index: number): Chunk[] => {
    const suffix = node.step!.kind === 'map' ? `_${index}` : '';
    const files = filesOf(code.wgsl);
    let prelude = instance('dst', formatCode(node.image) + (suffix ? '' : runCode(node.image, run)));
    for (const edge of node.edges) {
      const { image, border: mode = 'replicate' } = edge.input;
      const read = reads.indexOf(edge);
      let text = formatCode(image);
      if (read >= 0) {
        text += `const it_BORDER=${BORDERS.indexOf(mode)};${inputBindings[read]}${runCode(image, run)}`;
        text += (loadCode(image, run) + inputTemplate.code).replaceAll('it_view', `uniforms.view${read}`);
      }
      prelude += instance(edge.name, text);
    }
    for (const name in code.data) prelude += bind(name, elementOf(code.data[name]));
    for (const name in code.constants) {
      const value = code.constants[name];
      const overridable = files.some((file) => new RegExp(`\\boverride\\s+${name}\\b`).test(file.code));
      if (overridable) overrides[name + suffix] = Number(value);
      else prelude += `const ${name}=${value};`;
    }
    const chunks = [generated(prelude), ...files].map(({ file, code: text }) => ({
      file,
      code: text.replace(/\bparams\./g, `uniforms.params${index}.`),
    }));
    return suffix ? isolate(chunks, suffix) : chunks;
  };

  const chunks = [
    generated(
      `const RUN=${run};const ROWS=${rows};const GROUP_X=${workgroup[0]};const GROUP_Y=${workgroup[1]};`,
    ),
    generated(uniformCode(program) + scratch.join('')),
    tile,
    border,
    ...parts.flatMap(partChunks),
  ];
  if (output) {
    const codec = instance('out', formatCode(output) + runCode(output, run));
    chunks.push(generated(codec + writeCode(output, run) + storeCode(program)));
  }
  if (parts[0].node.step!.kind === 'map') chunks.push(mapEntry);

  // Safari fails on a constant that the entry point does not use.
  const uses = Object.keys(overrides).map((name) => `_=${name};`);
  const arrays = new Set(
    chunks.flatMap(({ code }) => Array.from(code.matchAll(/var<storage,\w+> (\w+)/g), (m) => m[1])),
  );
  arrays.delete('out_buffer');
  const finish = ({ file, code }: Chunk): Chunk => ({
    file,
    code: clampIndexes(code, arrays).replace(/\bfn main\([^{]*\{/, `$&${uses.join('')}`),
  });
  const bindings: GPUBufferBindingLayout[] = [{ type: 'uniform', hasDynamicOffset: true }];
  for (const writes of writable) bindings.push({ type: writes ? 'storage' : 'read-only-storage' });
  return { label: nameOf(program), chunks: chunks.map(finish), entryPoint: 'main', overrides, bindings };
}
