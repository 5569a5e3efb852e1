import { DEPTH_INFO, roundUp, saturate } from '../core/format.ts';
import type { Point, Rect } from '../core/rect.ts';
import type { KernelStep, Uniform } from '../core/step.ts';
import { times } from './pixels.ts';
import type { Program } from './program.ts';

// A program's one uniform block: its WGSL and its bytes.

const HEADER_WORDS = 12;
const OUTPUT_WORDS = 4;
const VIEW_WORDS = 16;

/** How a kernel addresses an image in a binding; see `View` in `shaders/lib/tile.wgsl`. */
export interface View {
  readonly base: number;
  readonly stride: number;
  readonly seam?: Point;
  readonly bandBytes?: number;
}

/** What differs between the dispatches of one program. */
export interface Arguments {
  readonly program: Program;
  /** In the coordinates of the program's kernel or, if it has only maps, of its result. */
  readonly tile: Rect;
  /** For a line of threads: the first one's index, and one past the last. */
  readonly line?: readonly [number, number];
  readonly round?: number;
  readonly outputs: readonly View[];
  /** One for each of the program's reads. */
  readonly inputs: readonly View[];
}

function typeOf({ type, values: { length } }: Uniform): string {
  if (length === 1) return type;
  return length <= 4 ? `vec${length}<${type}>` : `array<vec4<${type}>, ${Math.ceil(length / 4)}>`;
}

export function uniformCode({ parts, outputs, reads }: Program): string {
  const structs = parts.map(
    ({ code: { uniforms = {} } }, index) => `
    struct Params${index} {
      step_origin: vec4i,
      ${Object.entries(uniforms)
        .map(([name, uniform]) => `@align(16) ${name}: ${typeOf(uniform)},`)
        .join('\n')}
    }`,
  );
  return `${structs.join('\n')}

    struct Uniforms {
      tile: vec4i,
      line: vec2u,
      round: u32,
      list_capacity: u32,
      zero: u32,
      ${times(outputs.length, (index) => `@align(16) output${index}: vec2i,`, '\n')}
      ${times(reads.length, (index) => `view${index}: View,`, '\n')}
      ${times(parts.length, (index) => `params${index}: Params${index},`, '\n')}
    }

    @group(0) @binding(0) var<uniform> uniforms: Uniforms;`;
}

export function uniformBytes({ parts, outputs, reads }: Program): number {
  let words = HEADER_WORDS + OUTPUT_WORDS * outputs.length + VIEW_WORDS * reads.length;
  for (const { code } of parts) {
    words += 4;
    for (const name in code.uniforms) words += roundUp(code.uniforms[name].values.length, 4);
  }
  return words * 4;
}

/** Writes the block from word `at` of a buffer that `ints` and `floats` both view. */
export function writeUniforms(args: Arguments, ints: Int32Array, floats: Float32Array, at: number): void {
  const { program, tile, line, round = 0, outputs, inputs } = args;
  const put = (a: number, b: number, c: number, d: number): void => {
    ints[at++] = a;
    ints[at++] = b;
    ints[at++] = c;
    ints[at++] = d;
  };
  put(tile.x, tile.y, tile.x + tile.width, tile.y + tile.height);
  put(line?.[0] ?? 0, line?.[1] ?? 0, round, (program.parts[0].step as KernelStep).list?.capacity ?? 0);
  put(0, 0, 0, 0);
  for (const { base, stride } of outputs) put(base, stride, 0, 0);
  program.reads.forEach(({ input: { image, borderValue, list } }, index) => {
    const { base, stride, seam, bandBytes = 0 } = inputs[index];
    put(base, stride, image.width, image.height * image.slices);
    put(seam?.x ?? 0, seam?.y ?? 0, bandBytes, list?.capacity ?? 0);
    put(0, 0, 0, 0);
    put(0, 0, 0, 0);
    if (!borderValue) return;
    const words = new DEPTH_INFO[image.depth].array(ints.buffer as ArrayBuffer, (at - 8) * 4, 4);
    borderValue.forEach((value, channel) => (words[channel] = saturate(value, image.depth)));
  });
  for (const { code, x, y } of program.parts) {
    put(x, y, 0, 0);
    for (const name in code.uniforms) {
      const { type, values } = code.uniforms[name];
      const target = type === 'f32' ? floats : ints;
      for (let index = 0; index < values.length; index++) target[at + index] = values[index];
      at += roundUp(values.length, 4);
    }
  }
}
