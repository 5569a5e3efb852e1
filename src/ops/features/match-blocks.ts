import transform from '../../../shaders/features/match-blocks.wgsl';
import estimate from '../../../shaders/features/match-estimate.wgsl';
import repair from '../../../shaders/features/match-repair.wgsl';
import sumRows from '../../../shaders/features/match-rows.wgsl';
import type { GpuImage } from '../../core/image.ts';
import type { Rect } from '../../core/rect.ts';
import { i32, type Kernel } from '../../core/step.ts';
import { blockWork, chooseBlock, type Correlating, type Size } from '../spectra/blocks.ts';
import { matchDirectly, scoresOf, scoringKernel, tapsOf, type Matching } from './match-sums.ts';

/** What one channel of an estimate takes in moving its sums through memory, in taps. */
const ESTIMATE_COST = 150;
/** Three vectors for four windows. */
const ROW_SUM_BYTES = 48;

function workOf({ template, colors, width, height }: Matching): Correlating {
  return { width, height, size: [template.width, template.height], channels: colors, kernels: colors };
}

/** The block for `matchByBlocks`, if that would be the quicker way. */
export function blockFor(matching: Matching): Size | undefined {
  const { width, height } = matching.template;
  const saving = matching.colors * (width * height - 2 * (width + height) - ESTIMATE_COST);
  return chooseBlock(matching.image.context, workOf(matching), saving);
}

/** Scores through the FFT. Those that its rounding may have spoilt are marked as `unsure.wgsl` has it. */
export function estimateScores(matching: Matching, block: Size): GpuImage {
  const { image, template, method, colors } = matching;
  const taps = method === 'ccoeff' ? matching.taps : tapsOf(template, colors, true);
  const { region, scratch, kernels, reader } = blockWork(workOf(matching), block, { wgsl: transform });
  const rowsOf = (tile: Rect): number => tile.height + template.height - 1;
  const rowSums = { row_sums: 'mat3x4f' };
  const rows: Kernel = {
    wgsl: sumRows,
    groups: (tile) => [Math.ceil(tile.width / 128), Math.ceil(rowsOf(tile) / 4)],
    constants: { COLORS: colors },
    uniforms: { size: i32(template.width, template.height) },
    scratch: rowSums,
    cost: colors * template.width,
  };
  const scores: Kernel = {
    ...scoringKernel(matching, estimate),
    uniforms: reader.uniforms,
    scratch: { ...reader.scratch, ...rowSums },
    cost: colors * template.height,
  };
  const bytes = (tile: Rect): number => ROW_SUM_BYTES * colors * Math.ceil(tile.width / 4) * rowsOf(tile);
  return scoresOf(matching, {
    inputs: { src: { image, region }, taps: { image: taps, region: 'all' } },
    scratch: { ...scratch, row_sums: { bytes } },
    kernels: [...kernels, rows, scores],
  });
}

/**
 * Estimates the scores, and sums the unsure ones directly. That is a step of its own, since its tiles must be small
 * enough for the worst case.
 */
export function matchByBlocks(matching: Matching, block: Size): GpuImage {
  return matchDirectly(matching, repair, { estimate: { image: estimateScores(matching, block) } });
}
