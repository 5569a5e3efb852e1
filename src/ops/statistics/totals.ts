import finish from '../../../shaders/statistics/totals-finish.wgsl';
import { pixelBytes } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import type { Code, KernelStep } from '../../core/step.ts';
import { read } from '../../io/read.ts';

const INTEGER_DIGITS = 2;
/** Enough digits of 16 bits for every finite f32. Counts of the values that are not finite follow them. */
const FINITE_DIGITS = 18;
const NOT_FINITE = [Infinity, -Infinity, NaN];

/** What to add up. `wgsl` includes `totals.wgsl`, and defines `Term` and `terms` for it. */
export interface Summation extends Code {
  readonly name: string;
  readonly mask?: GpuImage | undefined;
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

function floatOf(digits: BigInt64Array): number {
  const finite = Number(valueOf(digits.subarray(0, FINITE_DIGITS))) * 2 ** -149;
  return NOT_FINITE.reduce((total, value, n) => (digits[FINITE_DIGITS + n] ? total + value : total), finite);
}

/** The sums of the terms over the selected pixels, as `[term][lane]`. Integer sums are rounded only once. */
export async function totals(image: GpuImage, summation: Summation): Promise<number[][]> {
  const { name, mask, type, terms = 1, lanes = image.channels, ...code } = summation;
  const digits = type === 'float' ? FINITE_DIGITS + NOT_FINITE.length : INTEGER_DIGITS;
  const slots = terms * lanes * digits;
  const step: KernelStep = {
    kind: 'reduce',
    name,
    // Without a mask the image stands in, unread, so that one shader serves both cases.
    inputs: { src: { image }, mask: { image: mask ?? image } },
    scratch: { digit_sums: { bytes: () => 8 * slots, zeroed: 'once' } },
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
        scratch: { digit_sums: 'atomic<u32>' },
      },
      { wgsl: finish, run: 1, workgroup: [64, 1], scratch: { digit_sums: 'vec2i' } },
    ],
  };
  const shape = { width: slots, height: 1, slices: 1, channels: 2, depth: 'i32' } as const;
  const sums = new BigInt64Array((await read(recipe(image, step, shape))).buffer);
  return Array.from({ length: terms }, (_, term) =>
    Array.from({ length: lanes }, (_unused, lane) => {
      const first = (term * lanes + lane) * digits;
      const total = sums.subarray(first, first + digits);
      return type === 'float' ? floatOf(total) : Number(valueOf(total));
    }),
  );
}
