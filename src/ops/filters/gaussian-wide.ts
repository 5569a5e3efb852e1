import wgsl from '../../../shaders/filters/tent.wgsl';
import type { Border } from '../../core/border.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, type Changes } from '../../core/recipe.ts';
import type { Rect } from '../../core/rect.ts';
import { f32, i32 } from '../../core/step.ts';
import { gaussianTaps } from './gaussian-taps.ts';
import { separable } from './separable.ts';

/** Samples a sigma on the coarse grid. With three, the result is within two levels of the ideal. */
const SAMPLES = 3;
/** Coarse samples beyond each edge: four of the largest coarse sigma. */
const MARGIN = 8 * SAMPLES;

/** A u8 Gaussian at a cost that does not grow with sigma: it shrinks, blurs and enlarges again. */
export function wideGaussian(image: GpuImage, sigma: readonly number[], border: Border): GpuImage {
  const name = 'gaussianBlur';
  const opaque = image.opaque && border !== 'constant';
  const constants = { WEIGH_ALPHA: image.alpha && !opaque };
  const steps = sigma.map((each) => Math.max(1, Math.floor(each / SAMPLES)));

  const resample = (from: GpuImage, axis: 0 | 1, shrinks: boolean, changes?: Changes): GpuImage => {
    const [start, side] = axis ? (['y', 'height'] as const) : (['x', 'width'] as const);
    const step = steps[axis];
    const [scale, offset, radius] = shrinks ? [step, -MARGIN * step, step] : [1 / step, MARGIN, 1];
    const region = (tile: Rect): Rect => ({
      ...tile,
      [start]: Math.floor(tile[start] * scale + offset) - radius,
      [side]: Math.ceil(tile[side] * scale) + 2 * radius + 2,
    });
    const inputs = { src: { image: from, region, border: shrinks ? border : undefined } };
    const uniforms = { axis: i32(1 - axis, axis), scale: f32(scale, offset, radius) };
    const size = shrinks ? Math.ceil(image[side] / step) + 2 * MARGIN + 1 : image[side];
    return recipe(
      from,
      { kind: 'map', name, inputs, wgsl, constants, uniforms, cost: 2 * radius },
      { depth: 'f32', alpha: false, [side]: size, ...changes },
    );
  };

  // The two triangles blur a little themselves.
  const [tapsX, tapsY] = steps.map((step, axis) => {
    const rest = Math.sqrt(sigma[axis] ** 2 - (step ** 2 - 1) / 3) / step;
    return gaussianTaps(2 * Math.ceil(4 * rest) + 1, rest);
  });
  const coarse = resample(resample(image, 1, true), 0, true);
  const blurred = separable(coarse, { name, tapsX, tapsY, border: 'replicate', anySize: true });
  return resample(resample(blurred, 1, false), 0, false, { depth: 'u8', alpha: image.alpha, opaque });
}
