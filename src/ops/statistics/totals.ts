import finish from '../../../shaders/statistics/totals-finish.wgsl';
import { pixelBytes } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import type { Code, Kernel, KernelStep } from '../../core/step.ts';
import { read } from '../../run/read.ts';

const INTEGER_DIGITS = 2;
/** Enough digits of 16 bits for every finite f32. Counts of the values that are not finite follow them. */
const FINITE_DIGITS = 18;
const NOT_FINITE = [Infinity, -Infinity, NaN];
/** The binary places in the exact value of a float total. */
export const FLOAT_PLACES = 149;

/** Stores the scratch `words` as a row of i32 pairs. */
export const STORE_WORDS: Kernel = { wgsl: finish, run: 1, workgroup: [64, 1], scratch: { words: 'vec2i' } };

export interface Total {
  /** Rounded once. */
  readonly value: number;
  /** The sum of the finite terms, in fixed point if they are floats. */
  readonly exact: bigint;
}

/** What to add up. `wgsl` includes `totals.wgsl`, and defines `Term` and `terms` for it. */
export interface Summation extends Code {
  readonly name: string;
  readonly mask?: GpuImage | undefined;
  /** A small image from an earlier pass, which `terms` may read. */
  readonly guide?: GpuImage | undefined;
  /** `'float'` terms are vec4f and the others vec4i. `'narrow'` ones, below 2^22 in size, are the fastest. */
  readonly type: 'narrow' | 'wide' | 'float';
  /** How many terms a pixel gives. Default 1. */
  readonly terms?: number;
  /** How many components of each term matter. By default, one for each channel. */
  readonly lanes?: number;
}

function valueOf(digits: BigInt64Array): bigint {
  return digits.reduceRight((value, digit) => (value << 16n) + digit, 0n);
}

function totalOf(digits: BigInt64Array): Total {
  const exact = valueOf(digits.subarray(0, FINITE_DIGITS));
  const finite = Number(exact) * 2 ** (digits.length > INTEGER_DIGITS ? -FLOAT_PLACES : 0);
  const value = NOT_FINITE.reduce((sum, each, n) => (digits[FINITE_DIGITS + n] ? sum + each : sum), finite);
  return { exact, value };
}

const digitsOf = ({ type }: Summation): number =>
  type === 'float' ? FINITE_DIGITS + NOT_FINITE.length : INTEGER_DIGITS;

/** The sums as a row of 64-bit digits, by term, then lane, then place. */
export function summed(image: GpuImage, summation: Summation): GpuImage {
  const { name, mask, guide, type, terms = 1, lanes = image.channels, ...code } = summation;
  const digits = digitsOf(summation);
  const slots = terms * lanes * digits;
  const step: KernelStep = {
    kind: 'kernels',
    tiling: 'anywhere',
    reduces: true,
    name,
    // The image stands in, unread, for what is missing, so that one shader serves every case.
    inputs: {
      src: { image },
      mask: { image: mask ?? image },
      guide: guide ? { image: guide, region: 'all' } : { image },
    },
    scratch: { words: { bytes: () => 8 * slots, zeroed: 'once' } },
    kernels: [
      {
        ...code,
        // A workgroup's digits have 32 bits, which holds the lower halves of 2^15 terms and no more.
        run: pixelBytes(image) <= 2 ? 16 / pixelBytes(image) : 4,
        rows: 16,
        constants: {
          ...code.constants,
          TERMS: terms,
          LANES: lanes,
          DIGITS: digits,
          FLOAT: type === 'float',
          NARROW: type === 'narrow',
          MASKED: mask !== undefined,
        },
        scratch: { words: 'atomic<u32>' },
      },
      STORE_WORDS,
    ],
  };
  const shape = { width: slots, height: 1, slices: 1, channels: 2, depth: 'i32' } as const;
  return recipe(image, step, shape);
}

/** The sums of the terms over the selected pixels, as `[term][lane]`, and the guide's values. One wait. */
export async function totals(image: GpuImage, summation: Summation): Promise<[Total[][], number[]]> {
  const { guide, terms = 1, lanes = image.channels } = summation;
  const [words, guiding = []] = await read([summed(image, summation), ...(guide ? [guide] : [])]);
  const sums = new BigInt64Array(words.buffer);
  const digits = digitsOf(summation);
  const table = Array.from({ length: terms }, (_, term) =>
    Array.from({ length: lanes }, (_unused, lane) => {
      const first = (term * lanes + lane) * digits;
      return totalOf(sums.subarray(first, first + digits));
    }),
  );
  return [table, [...guiding]];
}
