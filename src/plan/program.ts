import { DEPTH_INFO, pixelBytes, pixelsToFill } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import type { Rect } from '../core/rect.ts';
import type { Shader } from '../core/shader.ts';
import type { Data, DataArray, Kernel } from '../core/step.ts';
import { DEFAULT_RUN, finalCode } from './fuse.ts';
import type { Edge, Node } from './graph.ts';
import type { Slot } from './surface.ts';

/** Moving a pixel costs about as much as this many taps. */
const PIXEL_COST = 8;

/** One step's share of a program. */
export interface Part {
  readonly node: Node;
  readonly code: Kernel;
  /** Its inputs that come from memory. */
  readonly reads: readonly Edge[];
}

/** One compute shader: a kernel or a map, and the maps fused after it. */
export interface Program {
  /** Equal for programs with the same source and constants. */
  readonly key: string;
  readonly parts: readonly Part[];
  /** The image that it stores, unless it only writes scratch. */
  readonly output: GpuImage | undefined;
  /** The node whose coordinates the tile is in. */
  readonly anchor: Node;
  readonly run: number;
  readonly rows: number;
  readonly workgroup: readonly [number, number];
  readonly reads: readonly Edge[];
  readonly data: Slot[];
  /** For one pixel. */
  readonly cost: number;
}

export function arrayOf(data: Data): DataArray {
  return 'vectors' in data ? data.vectors : data;
}

export function elementOf(data: Data): string {
  const array = arrayOf(data);
  const scalar = array instanceof Float32Array ? 'f32' : array instanceof Int32Array ? 'i32' : 'u32';
  return array === data ? scalar : `vec4<${scalar}>`;
}

const shaderIds = new WeakMap<Shader, number>();
let shaderCount = 0;

function formatKey({ depth, channels, alpha, opaque }: GpuImage): string {
  return depth + channels + (opaque ? 'o' : alpha ? 'a' : '');
}

/** Everything that `sourceOf` reads of a part, so that a warm call need not generate the text. */
function partKey({ node, code, reads }: Part, parts: readonly Part[]): string {
  const { wgsl, constants, uniforms, data, scratch } = code;
  if (!shaderIds.has(wgsl)) shaderIds.set(wgsl, shaderCount++);
  let key = `|${shaderIds.get(wgsl)}${formatKey(node.image)}${node.step!.kind === 'map' ? node.step!.alphaFrom : ''}`;
  for (const edge of node.edges) {
    const { image, border, region } = edge.input;
    const from = reads.includes(edge) ? 'r' : parts.findIndex((part) => part.node === edge.from);
    key += `,${edge.name}:${formatKey(image)}${region ? '~' : '='}${from}${border}`;
  }
  for (const name in constants) key += `,${name}=${constants[name]}`;
  for (const name in uniforms) key += `,${name}.${uniforms[name].type}${uniforms[name].values.length}`;
  for (const name in data) key += `,${name}[${elementOf(data[name])}`;
  for (const name in scratch) key += `,${name}{${scratch[name]}`;
  return key;
}

/** A map's threads move 16 bytes of its widest image at a time, and never share a word of output. */
function mapRun(pass: Node): number {
  let widest = pixelBytes(pass.image);
  for (const { input } of pass.reads) if (!input.region) widest = Math.max(widest, pixelBytes(input.image));
  return Math.max(16 >> (32 - Math.clz32(widest - 1)), pixelsToFill(4, pass.image));
}

function program(pass: Node, parts: readonly Part[], stores: boolean): Program {
  const [{ node: first, code: head }] = parts;
  const mapsOnly = first.step!.kind === 'map';
  const { run = mapsOnly ? mapRun(pass) : DEFAULT_RUN, rows = 1, workgroup = [32, 4] } = head;
  const reads: Edge[] = [];
  const data: Slot[] = [];
  let key = `${run},${rows},${workgroup[0]},${workgroup[1]},${stores}`;
  let cost = PIXEL_COST;
  for (const part of parts) {
    key += partKey(part, parts);
    cost += part.code.cost ?? 1;
    for (const edge of part.reads) reads.push(edge);
    for (const name in part.code.data) {
      const array = arrayOf(part.code.data[name]);
      data.push({ bytes: array.byteLength, data: array });
    }
  }
  const output = stores ? pass.image : undefined;
  return {
    key,
    parts,
    output,
    anchor: mapsOnly ? pass : first,
    run,
    rows,
    workgroup,
    reads,
    data,
    cost,
  };
}

/** The programs of a pass, in the order that they run. */
export function programsOf(pass: Node): Program[] {
  const [head] = pass.members;
  const step = head.step!;
  const parts = pass.members.map((node) => ({
    node,
    code: finalCode(node),
    reads: step.kind === 'reduce' ? [] : node.edges.filter((edge) => edge.from.pass !== pass),
  }));
  const earlier = step.kind === 'map' ? [] : step.kernels.slice(0, -1);
  const programs = earlier.map((code) => program(pass, [{ node: head, code, reads: head.edges }], false));
  programs.push(program(pass, parts, true));
  return programs;
}

/** As `ocl` labels variants, `threshold_C1_D0`; fused steps are joined by `+`. */
export function nameOf({ parts }: Program): string {
  const [{ node: first }] = parts;
  const { channels, depth } = first.edges[0]?.input.image ?? first.image;
  return `${parts.map(({ node }) => node.step!.name).join('+')}_C${channels}_D${DEPTH_INFO[depth].code}`;
}

export function groupsOf({ parts, run, rows, workgroup }: Program, tile: Rect): readonly [number, number] {
  return (
    parts[0].code.groups?.(tile) ?? [
      Math.ceil(tile.width / (run * workgroup[0])),
      Math.ceil(tile.height / (rows * workgroup[1])),
    ]
  );
}
