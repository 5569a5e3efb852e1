import { Recent } from '../../core/recent.ts';
import { u32, type Kernel } from '../../core/step.ts';

// The host's side of `fft.wgsl`, which transforms short sequences in workgroup memory.

/** The complex values that one workgroup holds. */
export const HELD = 2048;
const THREADS = 128;
/** The sizes of `butterflies.wgsl`, the most useful first. */
const RADICES = [8, 4, 2, 7, 5, 3];

/** Those of `factors` whose product is `length`, each as often as it fits. Undefined if they leave a remainder. */
export function factorsOf(length: number, factors: readonly number[]): number[] | undefined {
  const found: number[] = [];
  let rest = length;
  for (const factor of factors) for (; rest % factor === 0; rest /= factor) found.push(factor);
  return rest === 1 ? found : undefined;
}

/** The real and imaginary parts of e^(-2πi × turns(index)) for each index. A GPU's sines are too coarse. */
export function rotations(count: number, turns: (index: number) => number): Float64Array {
  const parts = new Float64Array(2 * count);
  for (let index = 0; index < count; index++) {
    const angle = -2 * Math.PI * turns(index);
    parts[2 * index] = Math.cos(angle);
    parts[2 * index + 1] = Math.sin(angle);
  }
  return parts;
}

export interface Fft extends Required<Pick<Kernel, 'uniforms' | 'data' | 'workgroup'>> {
  /** The sequences that one workgroup takes. */
  readonly batch: number;
}

function plan(length: number): Fft {
  const radices = factorsOf(length, RADICES)!;
  const twiddles = new Float32Array(2 * length);
  const order = new Uint32Array(length);
  let done = 1;
  let filled = 0;
  for (const radix of radices) {
    const span = length / done / radix;
    for (let k = 1; k < radix; k++, filled += 2 * span) {
      const turns = (phase: number): number => (k * phase) / (span * radix);
      twiddles.set(rotations(span, turns), filled);
      for (let lower = 0; lower < done; lower++) order[k * done + lower] = order[lower] + k * span;
    }
    done *= radix;
  }
  const batch = Math.min(THREADS, 2 ** Math.floor(Math.log2(HELD / length)));
  const digits = radices.reduceRight((packed, radix) => 16 * packed + radix, 0);
  return {
    batch,
    workgroup: [THREADS, 1],
    uniforms: { length: u32(length), batch: u32(batch), radices: u32(digits) },
    data: { twiddles, order },
  };
}

const plans = /* @__PURE__ */ new Recent<number, Fft>(32);

/** What a kernel needs for sequences of this length: at most `HELD`, with no prime factor above 7. */
export function fftOf(length: number): Fft {
  return plans.obtain(length, () => plan(length));
}
