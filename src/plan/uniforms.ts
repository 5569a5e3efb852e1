import { DEPTH_INFO, roundUp, saturate } from '../core/format.ts';
import type { Uniform } from '../core/step.ts';
import type { Dispatch } from './commands.ts';
import type { Program } from './program.ts';

// A program's one uniform block: its WGSL and its bytes. Every member starts on 16 bytes.

const HEADER_WORDS = 8;
const VIEW_WORDS = 16;

function typeOf({ type, values: { length } }: Uniform): string {
  if (length === 1) return type;
  return length <= 4 ? `vec${length}<${type}>` : `array<vec4<${type}>,${Math.ceil(length / 4)}>`;
}

export function uniformCode({ parts, reads }: Program): string {
  let structs = '';
  let members = 'tile:vec4i,base:i32,stride:i32,@size(8) zero:u32,';
  reads.forEach((_, index) => (members += `view${index}:View,`));
  parts.forEach(({ code: { uniforms } }, index) => {
    let fields = 'step_origin:vec4i,';
    for (const name in uniforms) fields += `@align(16) ${name}:${typeOf(uniforms[name])},`;
    structs += `struct Params${index}{${fields}}`;
    members += `params${index}:Params${index},`;
  });
  return `${structs}struct Uniforms{${members}}@group(0) @binding(0) var<uniform> uniforms:Uniforms;`;
}

export function uniformBytes({ parts, reads }: Program): number {
  let words = HEADER_WORDS + VIEW_WORDS * reads.length;
  for (const { code } of parts) {
    words += 4;
    for (const name in code.uniforms) words += roundUp(code.uniforms[name].values.length, 4);
  }
  return words * 4;
}

/** Writes the block from word `at` of a buffer that `ints` and `floats` both view. */
export function writeUniforms(dispatch: Dispatch, ints: Int32Array, floats: Float32Array, at: number): void {
  const { program, tile, output, inputs } = dispatch;
  const put = (a: number, b: number, c: number, d: number): void => {
    ints[at++] = a;
    ints[at++] = b;
    ints[at++] = c;
    ints[at++] = d;
  };
  put(tile.x, tile.y, tile.x + tile.width, tile.y + tile.height);
  put(output?.base ?? 0, output?.stride ?? 0, 0, 0);
  program.reads.forEach(({ input: { image, borderValue } }, index) => {
    const { base, stride, seam } = inputs[index];
    put(base, stride, image.width, image.height * image.slices);
    put(seam?.x ?? 0, seam?.y ?? 0, 0, 0);
    put(0, 0, 0, 0);
    put(0, 0, 0, 0);
    if (!borderValue) return;
    const words = new DEPTH_INFO[image.depth].array(ints.buffer as ArrayBuffer, (at - 8) * 4, 4);
    borderValue.forEach((value, channel) => (words[channel] = saturate(value, image.depth)));
  });
  for (const { node, code } of program.parts) {
    put(node.x - program.anchor.x, node.y - program.anchor.y, 0, 0);
    for (const name in code.uniforms) {
      const { type, values } = code.uniforms[name];
      const target = type === 'f32' ? floats : ints;
      for (let index = 0; index < values.length; index++) target[at + index] = values[index];
      at += roundUp(values.length, 4);
    }
  }
}
