import transform from '../../../shaders/filters/correlate-blocks.wgsl';
import estimate from '../../../shaders/filters/correlate-estimate.wgsl';
import repair from '../../../shaders/filters/correlate-repair.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { shift, type Rect } from '../../core/rect.ts';
import { f32, i32, type Kernel } from '../../core/step.ts';
import { blockWork, chooseBlock, type Correlating, type Size } from '../spectra/blocks.ts';
import { correlate, type Correlation } from './correlate.ts';
import { mayShowThrough } from './linear-filter.ts';

// Apart from `correlate.ts`, so that small filters do not bundle the FFT.

/** A filter's tap is a little quicker than the one that `blocks.ts` counts in. */
const TAP_COST = 0.75;
/** What one channel of an estimate takes in moving through memory, in taps. */
const ESTIMATE_COST = 80;
/** A blur of floats must exceed its error this many times, so that black stays black beside a bright light. */
const LEAST_SIGNAL = 64;
const ANY_ERROR = 3e38;

function workOf(image: GpuImage, { size, border }: Correlation): Correlating {
  const channels = image.alpha && !mayShowThrough(image, border) ? 3 : image.channels;
  return { width: image.width, height: image.height, size, channels, kernels: 1 };
}

/** The windows' sums, through the FFT. Those that its rounding may have spoilt are marked; see `unsure.wgsl`. */
export function estimateSums(image: GpuImage, filter: Correlation, block: Size): GpuImage {
  const { name, kernel, anchor, border, depth, scale } = filter;
  const constants = { WEIGH_ALPHA: mayShowThrough(image, border) };
  const { region, scratch, kernels, reader } = blockWork(workOf(image, filter), block, {
    wgsl: transform,
    constants,
    uniforms: { anchor: i32(anchor.x, anchor.y) },
    data: { weights: new Float32Array(kernel) },
  });
  const isFloat = depth === 'f32';
  const sums: Kernel = {
    wgsl: estimate,
    run: 1,
    constants,
    uniforms: {
      ...reader.uniforms,
      norm: f32(Math.sqrt(kernel.reduce((sum, weight) => sum + weight ** 2, 0))),
      most_error: f32(isFloat ? ANY_ERROR : 0.5 / Math.abs(scale)),
      least_signal: f32(isFloat && kernel.every((weight) => weight >= 0) ? LEAST_SIGNAL : 0),
    },
    scratch: reader.scratch,
  };
  const src = { image, border, region: (tile: Rect): Rect => shift(region(tile), -anchor.x, -anchor.y) };
  return recipe(
    image,
    { kind: 'kernels', tiling: 'anywhere', name, inputs: { src }, scratch, kernels: [...kernels, sums] },
    { depth: 'f32', alpha: false },
  );
}

/**
 * Estimates the sums, and works out the unsure ones directly. That is a step of its own, since its tiles must be
 * small enough for the worst case.
 */
export function correlateByBlocks(image: GpuImage, filter: Correlation, block: Size): GpuImage {
  return correlate(image, filter, repair, { estimate: { image: estimateSums(image, filter, block) } });
}

/** As `correlate`, but through the FFT where that is quicker. */
export function correlateSoonest(image: GpuImage, filter: Correlation): GpuImage {
  const work = workOf(image, filter);
  const saving = work.channels * (TAP_COST * filter.kernel.length - ESTIMATE_COST);
  const block = chooseBlock(image.context, work, saving);
  return block ? correlateByBlocks(image, filter, block) : correlate(image, filter);
}
