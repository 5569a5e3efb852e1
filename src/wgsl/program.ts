import { DEPTH_INFO, type PixelFormat } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import type { Shader } from '../core/shader.ts';
import type { Data, DataArray, Input, Kernel, KernelStep, MapStep } from '../core/step.ts';
import { variantName } from '../core/variant.ts';

/** Moving a pixel costs about as much as this many taps. */
const PIXEL_COST = 8;
const GRID_GROUP = [32, 4] as const;
const LINE_GROUP = [128, 1] as const;

/** Where a part finds one of its inputs. */
export type Feed = { readonly name: string; readonly input: Input } & (
  | { readonly from: 'memory'; /** How many bands are bound at once. */ readonly bands: number }
  | { readonly from: 'part'; readonly part: number; readonly output: string | undefined }
  /** The program updates its output in place, and this is what that held. */
  | { readonly from: 'output' }
);

export type MemoryFeed = Feed & { readonly from: 'memory' };

/** One step's share of a program. */
export interface Part {
  readonly step: MapStep | KernelStep;
  /** The map, or one of the step's kernels. */
  readonly code: Kernel;
  /** What the step computes. */
  readonly image: GpuImage;
  readonly feeds: readonly Feed[];
  /** Where the program's origin lies in this step's image. */
  readonly x: number;
  readonly y: number;
}

/** A result of the last part that goes to memory. It has a name if the step has several. */
export interface Output {
  readonly name: string | undefined;
  readonly format: PixelFormat;
}

/** What one compute shader does: a kernel or a map, and the maps that are fused after it. */
export interface Program {
  /** Equal for programs with the same module, so that a warm call need not generate any text. */
  readonly key: string;
  readonly parts: readonly Part[];
  /** None if it writes only scratch. */
  readonly outputs: readonly Output[];
  /** The scratch that it binds, with the type of each one's elements. */
  readonly scratch: Readonly<Record<string, string>> | undefined;
  /** The parts' feeds from memory, in the order of their bindings. */
  readonly reads: readonly MemoryFeed[];
  /** Their host arrays, likewise. */
  readonly tables: readonly DataArray[];
  /** Roughly the taps that one pixel takes, or one thread of a line. */
  readonly cost: number;
  readonly run: number;
  readonly rows: number;
  readonly workgroup: readonly [number, number];
}

function arrayOf(data: Data): DataArray {
  return 'vectors' in data ? data.vectors : data;
}

export function elementOf(data: Data): string {
  const array = arrayOf(data);
  const scalar = array instanceof Float32Array ? 'f32' : array instanceof Int32Array ? 'i32' : 'u32';
  return array === data ? scalar : `vec4<${scalar}>`;
}

/** The variant, as in `threshold_C1_D0`. Fused steps are joined by `+`. */
export function nameOf({ parts }: Program): string {
  const [{ step, image }] = parts;
  const [first] = Object.values(step.inputs);
  return variantName(parts.map((part) => part.step.name).join('+'), first?.image ?? image);
}

const shaderIds = /* @__PURE__ */ new WeakMap<Shader, string>();
let shaderCount = 0;

// Building and hashing keys is much of a warm call's time, so they are made of few, short pieces.

/** One letter for each format. */
function formatKey({ depth, channels, alpha, opaque }: PixelFormat): string {
  return String.fromCharCode(128 + 8 * DEPTH_INFO[depth].code + channels + Number(alpha) + Number(opaque));
}

function feedKey(feed: Feed): string {
  const { image, border, region, list } = feed.input;
  let key = (region ? '~' : ',') + feed.name + formatKey(image);
  if (feed.from === 'part') return `${key}@${feed.part}${feed.output ?? ''}`;
  if (feed.from === 'output') return `${key}!`;
  if (border) key += border;
  if (feed.bands > 1) key += `*${feed.bands}`;
  return list ? `${key}#${list.itemWords}` : key;
}

/** Everything that `moduleOf` reads of a part. */
function partKey({ step, code, image, feeds }: Part): string {
  const { wgsl, constants, uniforms, data } = code;
  let key = shaderIds.get(wgsl);
  if (key === undefined) shaderIds.set(wgsl, (key = `|${shaderCount++}`));
  key += formatKey(image);
  if (step.kind === 'kernels') key += step.list ? `#${step.list.itemWords}` : '#';
  else if (step.alphaFrom) key += step.alphaFrom;
  for (const feed of feeds) key += feedKey(feed);
  for (const name in step.outputs) key += `>${name}${formatKey(step.outputs[name])}`;
  for (const name in constants) key += `,${name}=${constants[name]}`;
  for (const name in uniforms) key += `,${name}${uniforms[name].type}${uniforms[name].values.length}`;
  for (const name in data) key += `,${name}[${elementOf(data[name])}`;
  return key;
}

/** Completes a program from its parts. A kernel that makes a list, or repeats until settled, binds more scratch. */
export function programOf(parts: readonly Part[], outputs: readonly Output[], run: number): Program {
  const [{ step, code }] = parts;
  const { rows = 1, workgroup = code.threads === undefined ? GRID_GROUP : LINE_GROUP } = code;
  let { scratch } = code;
  if (step.kind === 'kernels' && step.list) scratch = { ...scratch, list: 'atomic<u32>' };
  if (code.repeat?.untilSettled) scratch = { ...scratch, this_round: 'u32', next_round: 'atomic<u32>' };

  const reads: MemoryFeed[] = [];
  const tables: DataArray[] = [];
  let cost = PIXEL_COST;
  let key = `${run + 32 * (workgroup[0] + 256 * (workgroup[1] + 256 * rows))}`;
  for (const { name = '' } of outputs) key += `>${name}`;
  for (const name in scratch) key += `,${name}{${scratch[name]}`;
  for (const part of parts) {
    key += partKey(part);
    cost += part.code.cost ?? 1;
    for (const name in part.code.data) tables.push(arrayOf(part.code.data[name]));
    for (const feed of part.feeds) if (feed.from === 'memory') reads.push(feed);
  }
  return { key, parts, outputs, scratch, reads, tables, cost, run, rows, workgroup };
}
