import bytes from '../../../shaders/filters/derivative-bytes.wgsl';
import difference from '../../../shaders/filters/derivative-difference.wgsl';
import wide from '../../../shaders/filters/derivative-wide.wgsl';
import type { Border } from '../../core/border.ts';
import { filterBorder } from '../../core/common-params.ts';
import { mustBe } from '../../core/errors.ts';
import type { Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Params } from '../../core/params.ts';
import { recipe, view } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { f32, i32, type Input } from '../../core/step.ts';
import { centred, derivativeTaps, SCHARR } from './derivative-taps.ts';
import { filterColor } from './filter-color.ts';
import { separable, type Separable } from './separable.ts';

/** Up to these sizes, every sum over u8 pixels fits an i16, and is exact in an f32. */
const FITS_I16 = 5;
const EXACT_IN_F32 = 9;
const DIGIT_BITS = 14;

export const DERIVATIVE_DEPTHS = ['u8', 'u16', 'i16', 'f32'] as const;
export type DerivativeDepth = (typeof DERIVATIVE_DEPTHS)[number];

/** The options that say how a derivative is stored and bordered. */
const derivativeParams = {
  depth: {
    type: 'enum',
    values: DERIVATIVE_DEPTHS,
    optional: true,
    help: 'The depth of the result. The default is i16 for a u8 image with no scale or delta, and otherwise f32.',
  },
  scale: {
    type: 'f32',
    optional: true,
    slider: [0, 4],
    help: 'The factor by which the result is multiplied. The default is 1.',
  },
  delta: {
    type: 'f32',
    optional: true,
    slider: [0, 255],
    help: 'The number that is added to the result after scaling. The default is 0.',
  },
  border: filterBorder,
} as const;

/** A function, because bundlers keep a spread at module level even if nothing uses it. */
export function withDerivativeParams<const P extends Params>(own: P): P & typeof derivativeParams {
  return { ...own, ...derivativeParams };
}

/** The options that decide the result's depth, as type parameters. */
export interface DepthOptions<To, Scale, Delta> {
  readonly depth?: To;
  readonly scale?: Scale;
  readonly delta?: Delta;
}

type DepthOfSize<Size> = number extends Size
  ? 'i16' | 'f32'
  : Size extends -1 | 1 | 3 | 5 | undefined
    ? 'i16'
    : 'f32';

export type ResultDepth<From, To, Size, Scale, Delta> = To extends Depth
  ? To
  : From extends 'u8'
    ? Scale extends number
      ? 'f32'
      : Delta extends number
        ? 'f32'
        : DepthOfSize<Size>
    : 'f32';

export interface Derivative {
  readonly dx: number;
  readonly dy: number;
  readonly ksize: number;
  readonly border: Border;
  readonly depth?: Depth | undefined;
  readonly scale?: number | undefined;
  readonly delta?: number | undefined;
}

function checkOrders({ dx, dy, ksize }: Derivative): void {
  if (ksize === SCHARR && dx + dy !== 1) throw mustBe('[dx, dy]', '[1, 0] or [0, 1] for Scharr', [dx, dy]);
  if (dx + dy === 0) throw mustBe('dx or dy', 'at least 1', 0);
  const highest = Math.max(ksize, 3) - 1;
  for (const [name, order] of Object.entries({ dx, dy })) {
    if (order > highest) throw mustBe(name, `at most ${highest} with ksize ${ksize}`, order);
  }
}

const knownDigits = /* @__PURE__ */ new Map<string, Int32Array<ArrayBuffer>>();

/** Each weight of the square kernel as four signed digits, lowest first. */
function weightDigits({ dx, dy, ksize }: Derivative): Int32Array<ArrayBuffer> {
  const key = [dx, dy, ksize].join();
  const digitsOf = (weight: bigint): number[] =>
    Array.from({ length: 4 }, () => {
      const digit = BigInt.asIntN(DIGIT_BITS, weight);
      weight = (weight - digit) >> BigInt(DIGIT_BITS);
      return Number(digit);
    });
  const row = (down: number): number[] =>
    derivativeTaps(dx, ksize).flatMap((across) => digitsOf(BigInt(across) * BigInt(down)));
  if (!knownDigits.has(key)) knownDigits.set(key, new Int32Array(derivativeTaps(dy, ksize).flatMap(row)));
  return knownDigits.get(key)!;
}

/**
 * Takes one of the differences before any sum. Otherwise rounding in the large sums that cancel would give
 * flat areas a slope.
 */
function differenceFirst(image: GpuImage, { dx, dy, ksize }: Derivative, filter: Separable): GpuImage {
  const { width, height } = image;
  const margin = ksize >> 1;
  const [x, y] = dx ? [1, 0] : [0, 1];
  const region = (tile: Rect): Rect => grow(tile, margin, margin, x - margin, y - margin);
  const inputs = { src: { image, border: filter.border, region } };
  const uniforms = { margin: i32(margin), axis: i32(x, y) };
  const steps = recipe(
    image,
    { kind: 'map', name: filter.name, wgsl: difference, inputs, uniforms },
    { depth: 'f32', width: width + 2 * margin, height: height + 2 * margin },
  );
  const rest = { tapsX: derivativeTaps(dx - x, ksize - x), tapsY: derivativeTaps(dy - y, ksize - y) };
  return view(
    separable(steps, { ...filter, ...rest, border: 'replicate' }),
    { width, height },
    margin,
    margin,
  );
}

function ofPlainChannels(image: GpuImage, name: string, options: Derivative): GpuImage {
  const { dx, dy, ksize, border, scale = 1, delta = 0 } = options;
  const depth = options.depth ?? (fitsI16(image, options) ? 'i16' : 'f32');
  const [tapsX, tapsY] = [derivativeTaps(dx, ksize), derivativeTaps(dy, ksize)];
  const radius = Math.max(ksize >> 1, 1);
  const src: Input = { image, border, region: (tile: Rect): Rect => grow(tile, radius, radius) };

  if (fitsI16(image, options) && depth === 'i16') {
    const size = 2 * radius + 1;
    const kernel = {
      wgsl: bytes,
      run: image.channels === 1 ? 8 : 4,
      rows: 8,
      constants: { RADIUS: radius },
      uniforms: { taps: i32(...centred(tapsX, size), ...centred(tapsY, size)) },
    };
    return recipe(
      image,
      { kind: 'kernels', tiling: 'anywhere', name, inputs: { src }, kernels: [kernel] },
      { depth },
    );
  }
  if (image.depth === 'u8' && ksize > EXACT_IN_F32) {
    const code = {
      wgsl: wide,
      constants: { DIGIT_BITS },
      uniforms: { radius: i32(radius), scale: f32(scale), delta: f32(delta) },
      data: { weights: { vectors: weightDigits(options) } },
      cost: 2 * ksize * ksize,
    };
    return recipe(image, { kind: 'map', name, inputs: { src }, ...code }, { depth });
  }
  const filter = { name, tapsX, tapsY, border, depth, scale, delta };
  const cancelsExactly = image.depth === 'u8' || ksize <= (image.depth === 'f32' ? 3 : 5);
  return cancelsExactly ? separable(image, filter) : differenceFirst(image, options, filter);
}

/** Decided by what was given and not by its value, so that a slider changes neither depth nor kernel. */
export function fitsI16(
  image: GpuImage,
  options: { ksize: number; scale?: number; delta?: number },
): boolean {
  return image.depth === 'u8' && options.ksize <= FITS_I16 && (options.scale ?? options.delta) === undefined;
}

/** A Sobel or Scharr derivative of each colour channel. */
export function derivative(image: GpuImage, name: string, options: Derivative): GpuImage {
  checkOrders(options);
  return filterColor(image, (plain) => ofPlainChannels(plain, name, options));
}
