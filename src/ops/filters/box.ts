import bytes from '../../../shaders/filters/box-bytes.wgsl';
import down from '../../../shaders/filters/box-down.wgsl';
import type { Border } from '../../core/border.ts';
import { roundUp, type Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { f32, i32, u32, type Kernel } from '../../core/step.ts';
import { mayShowThrough } from './linear-filter.ts';
import { separable } from './separable.ts';

/** Up to this side, a column's sum fits 16 bits and a row of the window fits half a workgroup. */
const ONE_PASS_SIDE = 255;
const THREADS = 128;
/** Longer runs leave a grey image too few workgroups to hide the wait for each row. */
const RUN = 4;
const ROWS = 16;

export interface Box {
  readonly name: string;
  readonly ksize: readonly [number, number];
  readonly border: Border;
  readonly depth: Depth;
  readonly normalize: boolean;
}

/** Added before rounding, it gives OpenCV's small u8 means: halves go up, and powers of two add one more. */
function roundingBias(area: number): number {
  if (area === 1 || area > 256) return 0;
  return (area & (area - 1) ? 0.25 : 1.25) / area;
}

const ones = (length: number): number[] => Array<number>(length).fill(1);

/** The sum or mean of each window. A picture must keep its depth, and be averaged. */
export function box(image: GpuImage, { name, ksize, border, depth, normalize }: Box): GpuImage {
  const [width, height] = ksize;
  const area = width * height;
  const scale = normalize ? 1 / area : 1;
  const bias = normalize && image.depth === 'u8' && depth === 'u8' ? roundingBias(area) : 0;
  const sumRows = (rest: object): GpuImage =>
    separable(image, { name, tapsX: ones(width), tapsY: [1], border, anySize: true, ...rest });
  const weighted = mayShowThrough(image, border);
  const large = Math.max(width, height) > ONE_PASS_SIDE;
  // Running sums of floats would drift, and differ from tile to tile.
  if (image.depth !== 'u8' || (weighted && large)) {
    return sumRows({ tapsY: ones(height), depth, scale, delta: bias, averages: true });
  }

  const constants = { NORMALIZE: normalize, WEIGH_ALPHA: weighted };
  const shared = { scale: f32(scale), bias: f32(bias), height: i32(height), area: u32(area) };
  const pass = (source: GpuImage, across: number, kernel: Kernel): GpuImage => {
    const region = (tile: Rect): Rect =>
      grow(tile, across >> 1, height >> 1, (across - 1) >> 1, (height - 1) >> 1);
    const inputs = { src: { image: source, border, region } };
    return recipe(
      image,
      { kind: 'kernels', tiling: 'anywhere', name, inputs, kernels: [kernel] },
      { depth, opaque: image.alpha && !weighted },
    );
  };
  if (large) {
    return pass(sumRows({ depth: 'i32' }), 1, {
      wgsl: down,
      rows: 128,
      constants,
      uniforms: shared,
      cost: 64,
    });
  }

  const lead = roundUp((width >> 1) + 1, RUN);
  const last = lead + ((width - 1) >> 1);
  const writers = THREADS - Math.ceil(last / RUN);
  return pass(image, width, {
    wgsl: bytes,
    run: RUN,
    rows: ROWS,
    workgroup: [THREADS, 1],
    groups: (tile) => [Math.ceil(tile.width / (writers * RUN)), Math.ceil(tile.height / ROWS)],
    constants,
    uniforms: {
      ...shared,
      lead: i32(lead),
      writers: i32(writers),
      before: u32(last - width),
      last: u32(last),
    },
    cost: 16,
  });
}
