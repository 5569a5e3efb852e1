import { BORDERS, opaqueWithBorder } from '../../core/border.ts';
import { borderValue } from '../../core/common-params.ts';
import { clamp, DEPTH_INFO, pixelsToFill } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Values } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import type { Code, Input, Kernel } from '../../core/step.ts';

/** The side of each interpolation's window. */
const TAPS = { nearest: 1, linear: 2, cubic: 4, lanczos4: 8, area: 2 } as const;
/** As in `shaders/lib/interpolate.wgsl`. */
const FARTHEST = 1073741824;
/** The most samples that 'area' takes along a side of a pixel. */
const AREA_SAMPLES = 64;
const FAR_IMAGES = 4;
const GROUP_X = 8;
const GROUP_Y = 16;
/** The pixels that one thread computes. */
const THREAD_PIXELS = 4;

export const WARP_DEPTHS = ['u8', 'u16', 'i16', 'f32'] as const;
export const interpolates = (image: GpuImage): boolean => WARP_DEPTHS.some((depth) => depth === image.depth);

/** What a warp reads outside its source. */
export const borderParams = {
  border: {
    type: 'enum',
    values: BORDERS,
    default: 'constant',
    help: 'How to fill in pixels beyond the image’s edge.',
  },
  borderValue,
} as const;

/** The options of a warp by a matrix, but for the matrix. */
export const matrixWarpParams = {
  width: {
    type: 'u32',
    min: 1,
    optional: true,
    slider: [1, 4096],
    help: 'The width of the result, in pixels. The default is the image’s own.',
  },
  height: {
    type: 'u32',
    min: 1,
    optional: true,
    slider: [1, 4096],
    help: 'The height of the result, in pixels. The default is the image’s own.',
  },
  inverse: {
    type: 'bool',
    default: false,
    help: 'Reads the matrix the other way, as mapping positions in the result to the image.',
  },
  interpolation: {
    type: 'enum',
    values: ['nearest', 'linear', 'cubic', 'area'],
    default: 'linear',
    help: 'How values between pixels are found. The area mode is like linear, but antialiased where the image shrinks.',
  },
  border: borderParams.border,
  borderValue,
} as const;

export type Sampling = Values<typeof borderParams> & {
  readonly interpolation: keyof typeof TAPS;
};

/** A linear function of a result's pixel: across × x + down × y + origin. */
export type Axis = readonly [across: number, down: number, origin: number];

/** Bounds the error of an axis in f32: the shader rounds a few times, each by at most 2^-24 of its largest term. */
export function roundingOf([across, down, origin]: Axis, { x, y, width, height }: Rect): number {
  return (Math.abs(across * (x + width)) + Math.abs(down * (y + height)) + Math.abs(origin)) * 2 ** -21;
}

/** The least and greatest position along one axis. */
export type Span = readonly [number, number];

/** Where each pixel of a result comes from. Its shader includes `warp.wgsl` and defines `source_position`. */
export interface Mapping extends Code {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /**
   * Bounds, across and down, on the positions that the shader computes for a tile, rounding included.
   * Without them the whole image is bound.
   */
  readonly spans?: (tile: Rect) => readonly [Span, Span];
  /** Further images that `source_position` reads. */
  readonly inputs?: Readonly<Record<string, Input>>;
}

/** The first pixel and the count of pixels that windows of `taps` touch. A NaN bound is no bound. */
function touched([low, high]: Span, taps: number): [number, number] {
  const firstTap = (position: number): number =>
    Math.floor(clamp(position, -FARTHEST, FARTHEST) + 1 - taps / 2);
  const first = firstTap(Number.isNaN(low) ? -Infinity : low);
  return [first, firstTap(Number.isNaN(high) ? Infinity : high) + taps - first];
}

/** Whether positions lie many images apart, as they do near a horizon. A border then sends them anywhere. */
function reachesFar(spans: readonly [Span, Span], { width, height }: GpuImage): boolean {
  return spans.some(([low, high], axis) => !(high - low < FAR_IMAGES * (axis ? height : width)));
}

/** The pixels that windows of `taps` touch at these positions. */
export function regionOf(spans: readonly [Span, Span], taps: number): Rect {
  const [across, down] = spans.map((span) => touched(span, taps));
  return { x: across[0], y: down[0], width: across[1], height: down[1] };
}

/** About how many samples 'area' takes for a pixel. */
function samplesOf({ spans, width, height }: Mapping): number {
  const { width: across, height: down } = regionOf(spans!({ x: 0, y: 0, width, height }), 2);
  return clamp(Math.ceil((across * down) / (width * height)), 4, AREA_SAMPLES ** 2);
}

/** Samples `image` at the positions that `mapping` gives. */
export function warp(image: GpuImage, mapping: Mapping, sampling: Sampling): GpuImage {
  const { name, width, height, spans, wgsl, uniforms, data, constants } = mapping;
  const { interpolation, border } = sampling;
  const taps = TAPS[interpolation];
  const averages = interpolation === 'area';
  const region: Input['region'] = spans
    ? (tile) => regionOf(spans(averages ? grow(tile, 1, 1) : tile), taps)
    : 'all';
  const kernel: Kernel = {
    wgsl,
    uniforms,
    data,
    run: pixelsToFill(4, image),
    workgroup: [GROUP_X, GROUP_Y],
    groups: (tile) => [Math.ceil(tile.width / (GROUP_X * THREAD_PIXELS)), Math.ceil(tile.height / GROUP_Y)],
    constants: {
      TAPS: taps,
      STEPS: THREAD_PIXELS / pixelsToFill(4, image),
      AREA_SAMPLES: averages ? AREA_SAMPLES : 0,
      ...constants,
    },
    cost: 2 * taps * taps * (averages ? samplesOf(mapping) : 1),
  };
  // Under other borders, only a position that is not finite shows the border value.
  const white = DEPTH_INFO[image.depth].white;
  const staysOpaque = image.opaque && border !== 'constant';
  const fill = staysOpaque ? sampling.borderValue.with(3, white) : sampling.borderValue;
  const scattered =
    border !== 'constant' && !!spans && reachesFar(spans({ x: 0, y: 0, width, height }), image);
  const inputs = { src: { image, region, scattered, border, borderValue: fill }, ...mapping.inputs };
  const opaque = opaqueWithBorder(image, border, fill);
  return recipe(
    image,
    { kind: 'kernels', tiling: 'anywhere', name, inputs, kernels: [kernel] },
    { width, height, opaque },
  );
}
