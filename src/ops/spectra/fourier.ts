import early from '../../../shaders/spectra/sweep-early.wgsl';
import last from '../../../shaders/spectra/sweep-last.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import type { Rect } from '../../core/rect.ts';
import { f32, u32, type Kernel } from '../../core/step.ts';
import { fftOf, HELD } from './fft.ts';
import { sweepsOf } from './sweeps.ts';

/** A workgroup should hold several columns, or it would use little of each stretch of memory that it fetches. */
const LONGEST_COLUMN = 1024;
const NO_FACTORS = /* @__PURE__ */ new Float32Array(2);

export interface LineTransform {
  readonly name: string;
  /** The image is padded with zeros to this length. */
  readonly length: number;
  readonly inverse?: boolean;
  /** Multiplies the result. */
  readonly gain?: number;
  /** Gives the real part alone. */
  readonly realOutput?: boolean;
}

/** The Fourier transform of each row or each column of a real or complex image. */
export function transformLines(image: GpuImage, lines: 'rows' | 'columns', options: LineTransform): GpuImage {
  const { name, length, inverse = false, gain = 1, realOutput } = options;
  const down = lines === 'columns';
  const { period, sweeps, endsConjugated } = sweepsOf(length, down ? LONGEST_COLUMN : HELD);
  const linesIn = (tile: Rect): number => (down ? tile.width : tile.height);
  const kernels = sweeps.map((sweep, index): Kernel => {
    const { before, after } = sweep;
    const fft = fftOf(sweep.length);
    const isLast = index === sweeps.length - 1;
    // The inverse is the forward transform between two conjugations.
    const conjugates = index === 0 ? inverse : sweep.conjugates;
    return {
      wgsl: isLast ? last : early,
      run: 1,
      workgroup: fft.workgroup,
      groups: (tile) => [Math.ceil((linesIn(tile) * period) / sweep.length / fft.batch), 1],
      uniforms: {
        ...fft.uniforms,
        down: u32(Number(down)),
        period: u32(period),
        sweep: u32(index),
        done: u32(sweep.done),
        factors: u32((before?.length ?? 0) / 2, (after?.length ?? 0) / 2),
        gain_before: f32(1, conjugates ? -1 : 1),
        gain_after: isLast ? f32(gain, inverse === endsConjugated ? gain : -gain) : f32(1, 1),
      },
      data: { ...fft.data, before: before ?? NO_FACTORS, after: after ?? NO_FACTORS },
      scratch: { work: 'vec2f' },
      cost: Math.ceil((32 * period) / length),
    };
  });
  const halves = Math.min(sweeps.length - 1, 2);
  return recipe(
    image,
    {
      kind: 'kernels',
      tiling: lines,
      name,
      inputs: { src: { image, region: (tile) => tile } },
      scratch: { work: { bytes: (tile) => 8 * Math.max(1, halves * period * linesIn(tile)) } },
      kernels,
    },
    { depth: 'f32', channels: realOutput ? 1 : 2, ...(down ? { height: length } : { width: length }) },
  );
}

export interface Transform extends Omit<LineTransform, 'length'> {
  /** The image is padded with zeros to this size. */
  readonly size: readonly [number, number];
}

/** The Fourier transform of a real or complex image, along both axes. */
export function fourier(image: GpuImage, { size: [width, height], ...options }: Transform): GpuImage {
  if (height === 1) return transformLines(image, 'rows', { ...options, length: width });
  const rows = transformLines(image, 'rows', { name: options.name, inverse: options.inverse, length: width });
  return transformLines(rows, 'columns', { ...options, length: height });
}
