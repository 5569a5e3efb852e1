import type { Border } from './border.ts';
import type { PixelFormat, Shape } from './format.ts';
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
  /** Even a small tile may read from all over its region, so a large image is bound whole rather than in parts. */
  readonly scattered?: boolean;
  /** The image holds a list; see `listInput`. */
  readonly list?: ListShape;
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

/** A word stands for the shader's constant of that name: `'binary-inv'` for `BINARY_INV`. */
export type Constant = number | boolean | string;

export interface Code {
  readonly wgsl: Shader;
  /** Values for the `override` and `const` declarations that the shader leaves open. A new value compiles. */
  readonly constants?: Readonly<Record<string, Constant>>;
  /** Read as `params.name`. A new value costs nothing. */
  readonly uniforms?: Readonly<Record<string, Uniform>>;
  readonly data?: Readonly<Record<string, Data>>;
  /**
   * Roughly the taps that one pixel takes, or one thread of a line, so that slow work is split before it trips
   * a watchdog.
   */
  readonly cost?: number;
}

/** Runs a kernel again and again. It reads the round's number, from 0, as `round_number()`. */
export interface Repeat {
  readonly rounds: number;
  /** Two scratch buffers that trade names after each round, so the first always holds the latest. */
  readonly swap?: readonly [current: string, next: string];
  /** Stops early, on the GPU, after a round in which no thread calls `repeat_again()`. That round must change nothing. */
  readonly untilSettled?: boolean;
}

/** Code with its own `main`. By default its threads cover the tile. */
export interface Kernel extends Code {
  /** The pixels across that one thread owns: a power of two up to 16 that fills whole words. Default 4. */
  readonly run?: number;
  /** The rows that one thread owns. Default 1. */
  readonly rows?: number;
  /** Default 32 × 4, or 128 × 1 for a line. At most 128 threads, for compatibility mode. */
  readonly workgroup?: readonly [number, number];
  /** A grid of the kernel's own. */
  readonly groups?: (tile: Rect) => readonly [number, number];
  /** A line of this many threads, or of one for each item of the named input, a list. See `thread_index`. */
  readonly threads?: number | { readonly itemsOf: string };
  readonly repeat?: Repeat;
  /** The step's scratch buffers that this kernel binds, each with its WGSL element type. */
  readonly scratch?: Readonly<Record<string, string>>;
}

/** Memory that a step's kernels share. */
export interface Scratch {
  readonly bytes: (tile: Rect) => number;
  /** `'tile'` zeroes it for each tile. `'once'` zeroes it, sized for the whole image, and keeps it across tiles. */
  readonly zeroed?: 'tile' | 'once';
}

/** Items whose number only the GPU knows. */
export interface ListShape {
  readonly capacity: number;
  /** The 32-bit words in one item. */
  readonly itemWords: number;
}

/** How a step's work may be cut into tiles. Rows are full width and run from the top; columns, from the left. */
export type Tiling = 'anywhere' | 'rows' | 'columns' | 'none';

interface Computed {
  /** Labels the step's passes. */
  readonly name: string;
  readonly inputs: Readonly<Record<string, Input>>;
  /** Several results of one size, in place of `dst`. The shader gives them together, as a `Results`. */
  readonly outputs?: Readonly<Record<string, PixelFormat>>;
}

/** One function, `map`, gives each pixel. Maps fuse with each other and into a kernel's store. */
export interface MapStep extends Computed, Code {
  readonly kind: 'map';
  /** The input, read pixel for pixel, whose alpha replaces the function's. */
  readonly alphaFrom?: string;
  /** Outside `rect` the result is that input, so one that nothing else needs can be updated in place. */
  readonly patches?: { readonly input: string; readonly rect: Rect };
}

/** Kernels that run in order on each tile of the result. The last one calls `store`. */
export interface KernelStep extends Computed {
  readonly kind: 'kernels';
  readonly tiling: Tiling;
  readonly kernels: readonly Kernel[];
  readonly scratch?: Readonly<Record<string, Scratch>>;
  /** Tiles cover the first input instead, and the last kernel runs once after them all, without inputs. */
  readonly reduces?: boolean;
  /** Tiles cover the first input instead, and the kernels add to a list, which is the result. None calls `store`. */
  readonly list?: ListShape;
  /** For a `limit` error: the largest input of these proportions that fits. Estimated by default. */
  readonly largest?: (bindingBytes: number) => Shape;
}

/** One of the results of a step that has several. */
export interface OutputStep {
  readonly kind: 'output';
  readonly of: GpuImage;
  readonly name: string;
}

/** A rectangle of another image, at no cost. */
export interface ViewStep {
  readonly kind: 'view';
  readonly of: GpuImage;
  readonly x: number;
  readonly y: number;
  /** All the memory behind `of`, if that is held so that disposing it does no harm. */
  readonly pins?: readonly Holding[];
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

/** A recipe that the host can write only once it has read some pixels, such as where a mask lies. */
export interface DeferredStep {
  readonly kind: 'deferred';
  /** Stands in for the result in plans that are made before then, which are only looked at. */
  readonly of: GpuImage;
  /** What the host reads. The recipe depends on no memory but this image's and `of`'s. */
  readonly survey: GpuImage;
  /** Sets `recipe`. `pins` is all that memory, held by the job that asks. */
  decide(pins: readonly Holding[]): Promise<void>;
  recipe?: GpuImage;
}

export type Step = MapStep | KernelStep | OutputStep | ViewStep | SourceStep | CacheStep | DeferredStep;

export function inputsOf(step: Step): GpuImage[] {
  const images = 'of' in step ? [step.of] : [];
  if (step.kind === 'deferred') images.push(step.survey);
  if ('inputs' in step) for (const name in step.inputs) images.push(step.inputs[name].image);
  return images;
}
