import { mustBe, WgcvError } from '../core/errors.ts';
import type { Limits } from '../core/context.ts';
import type { Shader } from '../core/shader.ts';
import { declaredNames, renameIn } from '../wgsl/names.ts';
import { useOf } from '../wgsl/overrides.ts';
import { generated, type Module } from '../wgsl/module.ts';
import type { Arg } from './args.ts';
import { bindingsOf, declaredBindings, preludeOf } from './bindings.ts';
import { literalValue, overridesOf } from './constants.ts';

export type Size = readonly number[];

export interface KernelSpec {
  readonly entryPoint: string;
  readonly constants: ReadonlyMap<string, number>;
  readonly args: readonly Arg[] | undefined;
  readonly global: Size | undefined;
  readonly local: Size | undefined;
}

export interface KernelProgram extends Module {
  readonly workgroups: Size;
}

const INCLUDE = /^[ \t]*#include[ \t]*[<"]wgcv[>"]/gm;
/** A function's attributes and name, then all up to its body. */
const FUNCTION = /(@[^{};]*?)\bfn\s+(\w+)[^{]*\{/g;
const WORKGROUP_SIZE = /@workgroup_size\s*\(([^@]*)\)/;
/** By the number of dimensions. At most 128 threads, for compatibility mode. */
const DEFAULT_LOCAL = [[128], [32, 4], [16, 4, 2]];

const inThree = (size: Size): Size => [size[0], size[1] ?? 1, size[2] ?? 1];
const shown = (size: Size): string => size.join(' × ');

/** The source's own `@workgroup_size`, with NaN for a term that is neither a literal nor a name for one. */
function declaredSize(terms: string, code: string, { constants }: KernelSpec): Size {
  const valueOf = (term: string): number => {
    if (!/^[a-z_]\w*$/i.test(term)) return literalValue(term);
    const declaration = new RegExp(`\\b(?:const|override)\\s+${term}\\b[^=;]*=([^;]*)`).exec(code);
    return constants.get(term) ?? literalValue(declaration?.[1].trim() ?? '');
  };
  return inThree(
    terms
      .trim()
      .replace(/,$/, '')
      .split(',')
      .map((term) => valueOf(term.trim())),
  );
}

function localSize(terms: string | undefined, code: string, spec: KernelSpec): Size {
  const local = spec.local && inThree(spec.local);
  if (terms === undefined) return local ?? inThree(DEFAULT_LOCAL[(spec.global?.length ?? 2) - 1]);
  const declared = declaredSize(terms, code, spec);
  if (local ? declared.some((side, axis) => side && side !== local[axis]) : declared.some(Number.isNaN)) {
    throw mustBe('local', `the value of the entry point's @workgroup_size(${terms})`, spec.local);
  }
  return local ?? declared;
}

function checkWorkgroup(local: Size, limits: Limits): void {
  const sides = ['X', 'Y', 'Z'].map((axis) => limits[`maxComputeWorkgroupSize${axis}`]);
  const threads = limits.maxComputeInvocationsPerWorkgroup;
  if (local[0] * local[1] * local[2] <= threads && local.every((side, axis) => side <= sides[axis])) return;
  const allowed = `${threads} threads, within ${shown(sides)}`;
  throw new WgcvError('limit', `a workgroup of ${shown(local)} is too large: the device allows ${allowed}`);
}

/** The prelude, with each name that the user's code declares too out of its way. */
function yielding(prelude: string, code: string): string {
  const [ours, theirs] = [new Set(declaredNames(prelude)), new Set(declaredNames(code))];
  return renameIn(prelude, (name) => (ours.has(name) && theirs.has(name) ? `wgcv_${name}` : name));
}

/** Turns the user's files into a module. Lines stay where they are, so that errors point at them. */
export function programOf(files: readonly Shader[], spec: KernelSpec, limits: Limits): KernelProgram {
  const { entryPoint, constants, args } = spec;
  const code = files.map((file) => file.code).join('\n');
  const entries = [...code.matchAll(FUNCTION)].filter(([, attributes]) => attributes.includes('@compute'));
  const entry = entries.find(([, , name]) => name === entryPoint);
  if (!entry) {
    const known = entries.map(([, , name]) => name).join(', ') || 'none';
    throw new WgcvError(
      'compile',
      `no entry point '${entryPoint}'; the source's @compute functions are: ${known}`,
    );
  }
  const overrides = overridesOf(code, constants);
  const local = localSize(WORKGROUP_SIZE.exec(entry[1])?.[1], code, spec);
  checkWorkgroup(local, limits);
  const workgroups = inThree(spec.global ?? [1]).map((side, axis) => Math.ceil(side / local[axis]));
  const most = limits.maxComputeWorkgroupsPerDimension;
  if (workgroups.some((count) => count > most)) {
    throw mustBe(
      'global',
      `at most ${most} workgroups of ${shown(local)} along each axis`,
      spec.global,
      'limit',
    );
  }

  const uses = useOf([...constants.keys()]);
  const complete = (header: string, attributes: string, name: string): string => {
    if (!attributes.includes('@compute')) return header;
    const size = WORKGROUP_SIZE.test(attributes) ? '' : `@workgroup_size(${local.join()}) `;
    return size + header + (name === entryPoint ? uses : '');
  };
  const completed: Shader[] = files.map(({ file, code: text }) => ({
    file,
    code: text.replace(INCLUDE, '').replace(FUNCTION, complete),
  }));
  if (code.search(INCLUDE) >= 0) completed.push(generated(yielding(preludeOf(args ?? []), code)));
  const storage = args ? bindingsOf(args) : declaredBindings(code);
  return { label: entryPoint, files: completed, entryPoint, overrides, storage, workgroups };
}
