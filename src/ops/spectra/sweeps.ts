import { Recent } from '../../core/recent.ts';
import { factorsOf, rotations } from './fft.ts';

// How a line of any length is transformed, as sweeps of short transforms.

const PRIMES = [7, 5, 3, 2];

/** Complex numbers, as their real and imaginary parts in turn. */
type Factors = Float32Array<ArrayBuffer>;

export interface Sweep {
  /** Of each short transform. */
  readonly length: number;
  /** The product of the lengths that came before it in the same long transform. */
  readonly done: number;
  /** Takes the conjugates of its input, before all else. */
  readonly conjugates?: boolean;
  /** Multiply the first values of the line that it takes, and of the line that it gives. */
  readonly before?: Factors;
  readonly after?: Factors;
}

export interface Sweeps {
  /** The length of the line between sweeps, which may be padded with zeros. */
  readonly period: number;
  readonly sweeps: readonly Sweep[];
  /** The last sweep gives the conjugates of the results. */
  readonly endsConjugated: boolean;
}

/** Shares out the primes among the fewest lengths that are at most `longest`, as evenly as it can. */
function lengthsOf(primes: readonly number[], longest: number): number[] {
  for (let count = 1; ; count++) {
    const lengths = Array<number>(count).fill(1);
    for (const prime of primes) lengths[lengths.indexOf(Math.min(...lengths))] *= prime;
    if (Math.max(...lengths) <= longest) return lengths;
  }
}

function smoothSweeps(period: number, longest: number): Sweep[] {
  let product = 1;
  return lengthsOf(factorsOf(period, PRIMES)!, longest).map((length) => {
    const done = product;
    product *= length;
    const turns = (index: number): number =>
      (Math.floor(index / (period / length)) * (index % done)) / (done * length);
    return { length, done, before: done > 1 ? new Float32Array(rotations(period, turns)) : undefined };
  });
}

/** The transform of a line whose length is a power of two, in doubles. It uses up `line`. */
function transformOnHost(line: Float64Array): Float64Array {
  const half = line.length / 4;
  const roots = rotations(half, (index) => index / (2 * half));
  let [from, to]: Float64Array[] = [line, new Float64Array(line.length)];
  for (let done = 1; done <= half; done *= 2, [from, to] = [to, from]) {
    for (let index = 0; index < half; index++) {
      const phase = index % done;
      const root = (2 * phase * half) / done;
      const odd = 2 * (index + half);
      const real = from[odd] * roots[root] - from[odd + 1] * roots[root + 1];
      const imaginary = from[odd] * roots[root + 1] + from[odd + 1] * roots[root];
      const low = 2 * (2 * index - phase);
      to[low] = from[2 * index] + real;
      to[low + 1] = from[2 * index + 1] + imaginary;
      to[low + 2 * done] = from[2 * index] - real;
      to[low + 2 * done + 1] = from[2 * index + 1] - imaginary;
    }
  }
  return from;
}

/**
 * Bluestein's way with large primes: the transform is a convolution with a chirp, between two products with
 * it, and a convolution may be padded to any length. Its inverse transform is a forward one of conjugates.
 */
function chirpSweeps(length: number, longest: number): Sweeps {
  const period = 2 ** Math.ceil(Math.log2(2 * length - 1));
  const turns = (index: number): number => (index ** 2 % (2 * length)) / (2 * length);
  const chirp = rotations(length, turns);
  const wrapped = new Float64Array(2 * period);
  wrapped.set(chirp);
  for (let index = 1; index < length; index++) {
    wrapped.set(chirp.subarray(2 * index, 2 * index + 2), 2 * (period - index));
  }
  const response = new Float32Array(transformOnHost(wrapped).map((part) => part / period));
  const plain = smoothSweeps(period, longest);
  const sweeps = [
    ...plain.with(0, { ...plain[0], before: new Float32Array(chirp) }),
    ...plain.with(0, { ...plain[0], before: response, conjugates: true }),
  ];
  const after = new Float32Array(rotations(length, (index) => -turns(index)));
  sweeps.push({ ...sweeps.pop()!, after });
  return { period, sweeps, endsConjugated: true };
}

const known = /* @__PURE__ */ new Recent<string, Sweeps>(8);

/** The sweeps of a forward transform, none of whose short transforms is over `longest`. */
export function sweepsOf(length: number, longest: number): Sweeps {
  return known.obtain(`${length} ${longest}`, () =>
    factorsOf(length, PRIMES)
      ? { period: length, sweeps: smoothSweeps(length, longest), endsConjugated: false }
      : chirpSweeps(length, longest),
  );
}
