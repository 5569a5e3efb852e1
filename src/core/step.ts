import type { Border } from './border.ts';
import type { Shape } from './format.ts';
import type { GpuImage } from './image.ts';
import type { Rect } from './rect.ts';
import type { Shader } from './shader.ts';

/** An image that a step reads. Its name in `inputs` is the prefix of its WGSL functions: `src_at`. */
export interface Input {
  readonly image: GpuImage;
  /**
   * The pixels that a rectangle of output needs; they may lie outside the image. `'all'` binds the
   * whole image. Without a region the input is read pixel for pixel.
   */
  readonly region?: ((output: Rect) => Rect) | 'all';
  readonly border?: Border;
  /** One value a channel, for the constant border. Zero by default. */
  readonly borderValue?: readonly number[];
}

/** A member of `params` in WGSL: a scalar, a vector or, from five values up, an array of vec4. */
export interface Uniform {
  readonly type: 'f32' | 'i32' | 'u32';
  readonly values: readonly number[];
}

export const f32 = (...values: number[]): Uniform => ({ type: 'f32', values });
export const i32 = (...values: number[]): Uniform => ({ type: 'i32', values });
export const u32 = (...values: number[]): Uniform => ({ type: 'u32', values });
/** Two words each, as lib/f64.wgsl takes them. */
export const doubles = (...values: number[]): Uniform =>
  u32(...new Uint32Array(new Float64Array(values).buffer));

export type DataArray = Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
/** A read-only WGSL array of scalars, or of vec4. Never change one: large ones are uploaded once. */
export type Data = DataArray | { readonly vectors: DataArray };

export interface Code {
  readonly wgsl: Shader;
  /** Each sets the `override` of that name or, if there is none, declares a `const`. A new value compiles. */
  readonly constants?: Readonly<Record<string, number | boolean>>;
  /** Read as `params.name`. A new value costs nothing. */
  readonly uniforms?: Readonly<Record<string, Uniform>>;
  readonly data?: Readonly<Record<string, Data>>;
  /** Roughly the taps that one pixel takes, so that slow work is split before it trips a watchdog. */
  readonly cost?: number;
}

/** Code with its own `main`. */
export interface Kernel extends Code {
  /** The pixels across that one thread owns: a power of two up to 16 that fills whole words. Default 4. */
  readonly run?: number;
  /** The rows that one thread owns. Default 1. */
  readonly rows?: number;
  /** Default 32 × 4. At most 128 threads, for compatibility mode. */
  readonly workgroup?: readonly [number, number];
  /** By default, enough to cover the tile. */
  readonly groups?: (tile: Rect) => readonly [number, number];
  /** The step's scratch buffers that this kernel binds, each with its WGSL element type. */
  readonly scratch?: Readonly<Record<string, string>>;
}

/** Memory that a step's kernels share. */
export interface Scratch {
  readonly bytes: (tile: Rect) => number;
  /** `'tile'` zeroes it for each tile. `'once'` zeroes it, sized for the whole image, and keeps it across tiles. */
  readonly zeroed?: 'tile' | 'once';
}

interface Computed {
  /** Labels the step's passes. */
  readonly name: string;
  readonly inputs: Readonly<Record<string, Input>>;
}

/** One function, `map`, gives each pixel. Maps fuse with each other and into a window's store. */
export interface MapStep extends Computed, Code {
  readonly kind: 'map';
  /** The input, read pixel for pixel, whose alpha replaces the function's. */
  readonly alphaFrom?: string;
}

/**
 * Kernels that run in order on each tile; the last one calls `store`.
 * - `window`: tiles are any rectangles of the output.
 * - `scan`: tiles are full-width bands, from the top down.
 * - `reduce`: tiles cover the first input, and the last kernel runs once after them all, without inputs.
 * - `whole`: there is one tile.
 */
export interface KernelStep extends Computed {
  readonly kind: 'window' | 'scan' | 'reduce' | 'whole';
  readonly kernels: readonly Kernel[];
  readonly scratch?: Readonly<Record<string, Scratch>>;
  /** For a `limit` error: the largest input of these proportions that fits. Estimated by default. */
  readonly largest?: (bindingBytes: number) => Shape;
}

/** A rectangle of another image, at no cost. */
export interface ViewStep {
  readonly kind: 'view';
  readonly of: GpuImage;
  readonly x: number;
  readonly y: number;
}

/** GPU memory, as far as an image needs to know it. */
export interface Holding {
  release(): void;
}

export interface SourceStep {
  readonly kind: 'source';
  readonly holding: Holding;
}

export interface CacheStep {
  readonly kind: 'cache';
  readonly of: GpuImage;
  readonly holding: Holding;
}

export type Step = MapStep | KernelStep | ViewStep | SourceStep | CacheStep;

export function inputsOf(step: Step): GpuImage[] {
  const images = 'of' in step ? [step.of] : [];
  if ('inputs' in step) for (const name in step.inputs) images.push(step.inputs[name].image);
  return images;
}
