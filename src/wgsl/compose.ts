import border from '../../shaders/lib/border.wgsl';
import list from '../../shaders/lib/list.wgsl';
import mapEntry from '../../shaders/lib/map.wgsl';
import repeat from '../../shaders/lib/repeat.wgsl';
import tile from '../../shaders/lib/tile.wgsl';
import type { Shader } from '../core/shader.ts';
import { clampIndexes } from './bounds.ts';
import { inputCode } from './loads.ts';
import { generated, type Module } from './module.ts';
import { instance, isolate, suffixOf } from './names.ts';
import { specialise, useOf } from './overrides.ts';
import { formatCode, runCode } from './pixels.ts';
import { elementOf, nameOf, type Part, type Program } from './program.ts';
import { outputElement, resultsOf, storeCode } from './store.ts';
import { uniformCode } from './uniforms.ts';

/** A storage array of a module. */
interface Binding {
  readonly name: string;
  readonly element: string;
  readonly role: 'output' | 'scratch' | 'input' | 'data';
  /** The part that it belongs to, if to one. */
  readonly part?: Part;
}

/** The program's storage bindings, from 1 up, in the order that a dispatch lists its memory. */
function bindingsOf({ parts, outputs, scratch = {}, run }: Program): Binding[] {
  const bindings: Binding[] = [];
  outputs.forEach(({ format }, index) => {
    bindings.push({ name: `out${index}_buffer`, element: outputElement(format, run), role: 'output' });
  });
  for (const name in scratch) bindings.push({ name, element: scratch[name], role: 'scratch' });
  for (const part of parts) {
    for (const feed of part.feeds) {
      for (let band = 0; feed.from === 'memory' && band < feed.bands; band++) {
        bindings.push({ name: `${feed.name}_band${band}`, element: 'vec4u', role: 'input', part });
      }
    }
  }
  for (const part of parts) {
    const { data } = part.code;
    for (const name in data) bindings.push({ name, element: elementOf(data[name]), role: 'data', part });
  }
  return bindings;
}

const isWritten = ({ role, name }: Binding): boolean =>
  role === 'output' || (role === 'scratch' && name !== 'this_round');

function declarations(bindings: readonly Binding[], part?: Part): string {
  const declare = (binding: Binding, index: number): string[] => {
    const access = isWritten(binding) ? 'read_write' : 'read';
    const text = `@group(0) @binding(${index + 1}) var<storage, ${access}> ${binding.name}: array<${binding.element}>;`;
    return binding.part === part ? [text] : [];
  };
  return bindings.flatMap(declare).join('\n');
}

/** The types of a part's results. Several are given together: a map's as pixels, and a kernel's as runs. */
function resultCode(part: Part, run: number): string {
  const isMap = part.step.kind === 'map';
  const results = resultsOf(part);
  const formats = results.map(([name = 'dst', format]) =>
    instance(name, formatCode(format) + (isMap ? '' : runCode(format, run))),
  );
  if (!part.step.outputs) return formats[0];
  const struct = (title: string, type: string): string =>
    `struct ${title} { ${results.map(([name]) => `${name}: ${name}_${type}`).join(', ')} }`;
  const structs = isMap
    ? [struct('Results', 'Pixel')]
    : [struct('Results', 'Run'), struct('ResultPixels', 'Pixel')];
  return [...formats, ...structs].join('\n');
}

function feedCode({ feeds }: Part, { reads, run }: Program): string {
  const templates = feeds.map((feed) => {
    const loads =
      feed.from === 'memory'
        ? inputCode(feed, run).replaceAll('it_view', `uniforms.view${reads.indexOf(feed)}`)
        : '';
    return instance(feed.name, formatCode(feed.input.image) + loads);
  });
  return templates.join('\n');
}

/** What every part may use. */
function commonFiles(program: Program, bindings: readonly Binding[]): Shader[] {
  const { run, rows, workgroup, parts } = program;
  const [{ step, code }] = parts;
  const itemWords = step.kind === 'kernels' && step.list?.itemWords;
  return [
    generated(`${uniformCode(program)}\n${declarations(bindings)}`),
    ...specialise(tile, { RUN: run, ROWS: rows, GROUP_X: workgroup[0], GROUP_Y: workgroup[1] }).files,
    border,
    ...(itemWords ? specialise(list, { LIST_ITEM_WORDS: itemWords }).files : []),
    ...(code.repeat?.untilSettled ? [repeat] : []),
  ];
}

/** A program's module: each step's files, with the types and bindings that overrides cannot express. */
export function moduleOf(program: Program, clamps: boolean): Module {
  const { parts, outputs, run } = program;
  const bindings = bindingsOf(program);
  const overrides: Record<string, number> = {};

  const partFiles = (part: Part, index: number): Shader[] => {
    // A kernel keeps its names, since a module has at most one.
    const suffix = part.step.kind === 'map' ? suffixOf(index) : '';
    const own = specialise(part.code.wgsl, part.code.constants);
    for (const name in own.overrides) overrides[name + suffix] = own.overrides[name];
    const clamping = (file: Shader, ...roles: Binding['role'][]): Shader => {
      if (!clamps) return file;
      const arrays = bindings.filter((each) => roles.includes(each.role) && (each.part ?? parts[0]) === part);
      return { ...file, code: clampIndexes(file.code, new Set(arrays.map(({ name }) => name))) };
    };
    const prelude = generated(
      [resultCode(part, run), declarations(bindings, part), feedCode(part, program)].join('\n'),
    );
    const files = [
      clamping(prelude, 'input'),
      ...own.files.map((file) => clamping(file, 'scratch', 'data')),
    ].map((file) => ({
      ...file,
      code: file.code.replace(/(?<![.\w])params\./g, `uniforms.params${index}.`),
    }));
    return suffix ? isolate(files, suffix) : files;
  };

  const files = [...commonFiles(program, bindings), ...parts.flatMap(partFiles)];
  if (outputs.length > 0) files.push(generated(storeCode(program)));
  if (parts[0].step.kind === 'map') files.push(mapEntry);
  const guard = parts[0].code.repeat?.untilSettled ? 'if (has_settled()) { return; }' : '';
  const opening = `${useOf(Object.keys(overrides))} ${guard}`;
  const finish = (file: Shader): Shader => ({
    ...file,
    code: file.code.replace(/\bfn main\([^{]*\{/, `$& ${opening}`),
  });
  return {
    label: nameOf(program),
    files: files.map(finish),
    entryPoint: 'main',
    overrides,
    storage: bindings.map((binding) => (isWritten(binding) ? 'storage' : 'read-only-storage')),
  };
}
