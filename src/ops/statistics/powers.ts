import wgsl from '../../../shaders/statistics/powers.wgsl';
import { clamp, DEPTH_INFO } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { extent } from './extent.ts';
import { FLOAT_PLACES, totals, type Summation, type Total } from './totals.ts';

type Form = 'value' | 'minus-magnitude' | 'nonzero';

/** What one channel adds up to. */
export interface Powers {
  readonly sum: Total;
  readonly count: number;
  /** The sum of squares, in the units of `sum.exact` squared. */
  readonly squares: bigint;
  /** The value of one unit of `sum.exact`. */
  readonly unit: number;
}

function summation({ depth }: GpuImage, form: Form, mask?: GpuImage): Summation {
  const { float, bytes } = DEPTH_INFO[depth];
  const type = float ? 'float' : bytes > 1 ? 'wide' : 'narrow';
  return { name: 'powers', wgsl, type, mask, constants: { FORM: form } };
}

/** The sum of one form of the values, over all channels. */
export async function grandTotal(image: GpuImage, form: Form, mask?: GpuImage): Promise<number> {
  const [[sums]] = await totals(image, summation(image, form, mask));
  return sums.reduce((total, { value }) => total + value, 0);
}

/** Each channel's sums, with enough bits that subtracting them cancels nothing that matters. */
export async function powers(image: GpuImage, form: Form, mask?: GpuImage): Promise<Powers[]> {
  const plain = summation(image, form, mask);
  const guide = plain.type === 'float' ? extent(image, { mask, finite: true }) : undefined;
  const terms = { narrow: 3, wide: 4, float: 5 }[plain.type];
  const [[sums, counts, ...pieces], ends] = await totals(image, { ...plain, guide, terms });
  return sums.map((sum, channel) => {
    const count = counts[channel].value;
    const [first, second = 0n, third] = pieces.map((piece) => piece[channel].exact);
    if (!guide) return { sum, count, squares: first + (second << 32n), unit: 1 };
    // Undoes the shader's scaling by the peak's exponent.
    const peak = Math.max(Math.abs(ends[channel]), Math.abs(ends[image.channels + channel]));
    // The nudge covers an inexact log2, and is less than any step between floats.
    const exponent = clamp(Math.floor(Math.log2(peak) + 1e-9), -126, 126);
    const squares = (first + second + third) << BigInt(FLOAT_PLACES + 2 * exponent);
    return { sum, count, squares, unit: 2 ** -FLOAT_PLACES };
  });
}
