import direct from '../../../shaders/filters/correlate.wgsl';
import type { Border } from '../../core/border.ts';
import { roundUp, type Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Point, type Rect } from '../../core/rect.ts';
import type { Shader } from '../../core/shader.ts';
import { f32, i32, type KernelStep } from '../../core/step.ts';
import { mayShowThrough } from './linear-filter.ts';

export interface Correlation {
  readonly name: string;
  /** Row by row. */
  readonly kernel: readonly number[];
  readonly size: readonly [number, number];
  readonly anchor: Point;
  readonly border: Border;
  readonly depth: Depth;
  readonly scale: number;
  readonly delta: number;
}

/**
 * The weighted sum of each window × scale + delta. A picture must keep its depth, and be averaged. Another shader
 * that includes `correlate-sums.wgsl` may take `more` inputs.
 */
export function correlate(
  image: GpuImage,
  filter: Correlation,
  wgsl: Shader = direct,
  more?: KernelStep['inputs'],
): GpuImage {
  const { name, kernel, size, anchor, border, depth } = filter;
  const [width, height] = size;
  const side = Math.max(width, height) > 3 ? 5 : 3;
  const stride = roundUp(width, side);
  // Block by block, padded with zeros.
  const weights = new Float32Array(stride * roundUp(height, side));
  kernel.forEach((weight, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    weights[(y - (y % side)) * stride + (x - (x % side) + (y % side)) * side + (x % side)] = weight;
  });
  const weighs = mayShowThrough(image, border);
  const region = (tile: Rect): Rect =>
    grow(tile, anchor.x, anchor.y, width - 1 - anchor.x, height - 1 - anchor.y);
  const code = {
    wgsl,
    rows: image.channels > 2 ? 2 : 4,
    constants: { SIDE: side, WEIGH_ALPHA: weighs },
    uniforms: {
      size: i32(width, height),
      anchor: i32(anchor.x, anchor.y),
      scale: f32(filter.scale),
      delta: f32(filter.delta),
    },
    data: { weights },
    cost: weights.length,
  };
  const inputs = { src: { image, border, region }, ...more };
  return recipe(
    image,
    { kind: 'kernels', tiling: 'anywhere', name, inputs, kernels: [code] },
    { depth, opaque: image.alpha && !weighs },
  );
}
