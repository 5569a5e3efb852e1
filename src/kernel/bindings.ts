import load from '../../shaders/kernel/load.wgsl';
import store from '../../shaders/kernel/store.wgsl';
import { roundUp } from '../core/format.ts';
import type { Uniform } from '../core/step.ts';
import { formatCode } from '../wgsl/pixels.ts';
import type { Arg, ImageArg } from './args.ts';

// Binding 0 is a uniform struct of the scalars and the images' layouts. Images and arrays follow from 1.

/** Where an image's pixels lie in its buffer, in bytes. */
export interface Placement {
  readonly offset: number;
  readonly stride: number;
}

export function bindingsOf(args: readonly Arg[]): GPUBufferBindingType[] {
  return args
    .filter(({ kind }) => kind !== 'scalar')
    .map(({ kind }) => (kind === 'output' ? 'storage' : 'read-only-storage'));
}

/** The storage bindings that a source declares, for compiling it before there are any arguments. */
export function declaredBindings(code: string): GPUBufferBindingType[] {
  const bindings: GPUBufferBindingType[] = [];
  for (const [, index, space] of code.matchAll(
    /@binding\(\s*(\d\d?)\s*\)[^;]*?\bvar\s*<\s*storage([^>]*)>/g,
  )) {
    bindings[Number(index) - 1] = space.includes('read_write') ? 'storage' : 'read-only-storage';
  }
  return Array.from(bindings, (binding) => binding ?? 'read-only-storage');
}

function pixelHelpers(name: string, { kind, shape }: ImageArg): string {
  const word = kind === 'output' ? 'atomicLoad(&it_buffer[index])' : 'it_buffer[index]';
  const { depth, channels, alpha } = shape;
  let code = `${formatCode({ depth, channels, alpha, opaque: false })}
    fn it_word(index: i32) -> u32 {
      return ${word};
    }`;
  if (depth !== 'f64') code += load.code + (kind === 'output' ? store.code : '');
  return code.replace(/\bit(?=_|\b)/g, name);
}

/** What `#include <wgcv>` stands for: every binding, and the pixel helpers of each image. */
export function preludeOf(args: readonly Arg[]): string {
  let members = '';
  let code = '';
  let binding = 0;
  const bind = (access: string, name: string, element: string): string =>
    `@group(0) @binding(${++binding}) var<storage, ${access}> ${name}: array<${element}>;\n`;
  for (const arg of args) {
    const { name } = arg;
    if (arg.kind === 'scalar') {
      members += `${name}: ${arg.values.length > 1 ? `vec${arg.values.length}<${arg.type}>` : arg.type},\n`;
    } else if (arg.kind === 'array') {
      code += bind('read', name, arg.type);
    } else {
      members += `${name}: WgcvImage,\n`;
      const [access, element] = arg.kind === 'output' ? ['read_write', 'atomic<u32>'] : ['read', 'u32'];
      code += bind(access, `${name}_buffer`, element) + pixelHelpers(name, arg);
    }
  }
  if (!members) return code;
  return `
    struct WgcvImage { size: vec3i, offset: i32, stride: i32, slice_stride: i32 }
    struct WgcvArgs {
      ${members}
    }
    @group(0) @binding(0) var<uniform> args: WgcvArgs;
    ${code}`;
}

/** The bytes of binding 0, by WGSL's rules for a struct. */
export function packArgs(args: readonly Arg[], placements: ReadonlyMap<Arg, Placement>): ArrayBuffer {
  const buffer = new ArrayBuffer(16 + 48 * args.length);
  const views = { f32: new Float32Array(buffer), i32: new Int32Array(buffer), u32: new Uint32Array(buffer) };
  let at = 0;
  const put = ({ type, values }: Uniform): void => {
    at = roundUp(at, values.length > 2 ? 4 : values.length);
    views[type].set(values, at);
    at += values.length;
  };
  for (const arg of args) {
    if (arg.kind === 'scalar') put(arg);
    if (!('shape' in arg)) continue;
    const { width, height, slices } = arg.shape;
    const { offset, stride } = placements.get(arg)!;
    put({ type: 'i32', values: [width, height, slices, offset, stride, stride * height, 0, 0] });
  }
  return buffer;
}
