import bytes from '../../../shaders/filters/separable-bytes.wgsl';
import columns from '../../../shaders/filters/separable-columns.wgsl';
import rows from '../../../shaders/filters/separable-rows.wgsl';
import small from '../../../shaders/filters/separable-small.wgsl';
import type { Border } from '../../core/border.ts';
import { pixelBytes, roundUp, type Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, shapeOf } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { newVectors } from '../../core/slab.ts';
import { f32, i32, u32, type Kernel, type Uniform } from '../../core/step.ts';

/** The most taps a side that the one-pass kernel holds in registers. */
const SMALL_TAPS = 5;
/** One for each lane of a vector. */
const COLUMN_ROWS = 4;

export interface Separable {
  readonly name: string;
  /** Each list is anchored at its length >> 1. */
  readonly tapsX: readonly number[];
  readonly tapsY: readonly number[];
  readonly border: Border;
  readonly depth?: Depth;
  /** The result is the weighted sum × scale + delta. */
  readonly scale?: number;
  readonly delta?: number;
  /** Round halves up, as OpenCV's fixed-point paths do. Needs sums that f32 holds exactly. */
  readonly halvesUp?: boolean;
  /** Holds the row sums between two passes. Default f32; a narrower depth must hold them exactly. */
  readonly between?: Depth;
  /** The filter averages, so a picture's colour is weighted by its alpha. Else alpha is a plain channel. */
  readonly averages?: boolean;
  /** A slider may move the size, so do not switch kernels as it does. */
  readonly anySize?: boolean;
}

function around(taps: readonly number[]): [number, number] {
  const before = taps.length >> 1;
  return [before, taps.length - 1 - before];
}

/** `count` of a short list's taps, from `offset` past its anchor, with zeros beyond its ends. */
function tapsFrom(taps: readonly number[], offset: number, count: number): number[] {
  const start = 2 + (taps.length >> 1) + offset;
  return [0, 0, ...taps, 0, 0, 0, 0].slice(start, start + count);
}

/** Filters along rows and then down columns: in one pass if the taps are few, else in two. */
export function separable(image: GpuImage, filter: Separable): GpuImage {
  const { name, tapsX, tapsY, border, depth = image.depth, scale = 1, delta = 0, between = 'f32' } = filter;
  const [left, right] = around(tapsX);
  const [top, bottom] = around(tapsY);
  const averagesAlpha = image.alpha && filter.averages === true;
  const opaque = averagesAlpha && image.opaque && border !== 'constant';
  const constants = { WEIGH_ALPHA: averagesAlpha && !opaque, HALVES_UP: filter.halvesUp === true };
  const total = (taps: readonly number[]): number => taps.reduce((sum, tap) => sum + tap, 0);
  const finish = f32(scale, delta, total(tapsX) * total(tapsY));
  const src = { image, border, region: (tile: Rect): Rect => grow(tile, left, top, right, bottom) };

  if (!filter.anySize && Math.max(tapsX.length, tapsY.length) <= SMALL_TAPS) {
    const radius = Math.max(left, top, 1);
    const fit = (taps: readonly number[]): Uniform => f32(...tapsFrom(taps, -radius, SMALL_TAPS));
    const narrow = tapsX.concat(tapsY).every((tap) => tap % 16 === 0);
    const outwards = (taps: readonly number[]): Uniform =>
      u32(...tapsFrom(taps, 0, 3).map((tap) => (narrow ? tap / 16 : tap)));
    const kernel: Kernel =
      between === 'u16' && !constants.WEIGH_ALPHA
        ? {
            wgsl: bytes,
            run: image.channels > 2 ? 4 : 16 / image.channels,
            rows: 8,
            constants: { RADIUS: radius, NARROW: narrow },
            uniforms: { across: outwards(tapsX), down: outwards(tapsY) },
          }
        : {
            wgsl: small,
            rows: 16,
            constants: { RADIUS: radius, ...constants },
            uniforms: { finish, across: fit(tapsX), down: fit(tapsY) },
          };
    return recipe(
      image,
      { kind: 'kernels', tiling: 'anywhere', name, inputs: { src }, kernels: [kernel] },
      { depth, opaque },
    );
  }

  // The row pass also makes the rows above and below the image, so the column pass needs no border.
  const lead = roundUp(left, 4);
  const span = roundUp(lead + right, 4) + 4;
  const shifted = newVectors(span / 4 + 1);
  shifted.set(tapsX, lead - left + 4);
  const rowKernel = {
    wgsl: rows,
    constants: { WEIGH_ALPHA: constants.WEIGH_ALPHA },
    uniforms: { start: i32(-lead, -top), runs: i32(span / 4) },
    data: { taps: { vectors: shifted } },
    cost: span,
  };
  const rowRegion = (tile: Rect): Rect => grow(tile, left, top, right, -top);
  const sums = recipe(
    image,
    {
      kind: 'kernels',
      tiling: 'anywhere',
      name,
      inputs: { src: { image, border, region: rowRegion } },
      kernels: [rowKernel],
    },
    { depth: between, alpha: false, height: image.height + top + bottom },
  );
  const length = tapsY.length + COLUMN_ROWS - 1;
  const staggered = newVectors(length);
  for (let row = 0; row < COLUMN_ROWS; row++) {
    tapsY.forEach((tap, index) => (staggered[(index + row) * COLUMN_ROWS + row] = tap));
  }
  const columnKernel = {
    wgsl: columns,
    rows: COLUMN_ROWS,
    run:
      image.channels === 1
        ? 8
        : pixelBytes(sums) >= 8 && pixelBytes(shapeOf(image, { depth })) % 2 === 0
          ? 2
          : 4,
    constants,
    uniforms: { finish, length: i32(length) },
    data: { taps: { vectors: staggered } },
    cost: length,
  };
  const inputs = { src: { image: sums, region: (tile: Rect): Rect => grow(tile, 0, 0, 0, top + bottom) } };
  return recipe(
    image,
    { kind: 'kernels', tiling: 'anywhere', name, inputs, kernels: [columnKernel] },
    { depth, opaque },
  );
}
