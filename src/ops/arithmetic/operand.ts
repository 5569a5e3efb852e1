import { checkParam } from '../../core/check.ts';
import { mustBe } from '../../core/errors.ts';
import type { Channels, Depth } from '../../core/format.ts';
import { GpuImage } from '../../core/image.ts';
import { mapColor, type Changes } from '../../core/recipe.ts';
import { f32, i32, type Code, type Uniform } from '../../core/step.ts';

export type Numeric = Exclude<Depth, 'f64'>;

/** An image (one channel serves for all), a number, or a number for each channel. */
export type Operand<D extends Depth = Depth> = GpuImage<D> | number | ArrayLike<number>;
export type CheckedOperand = GpuImage | readonly number[];

export type Binary<Rest extends unknown[] = []> = <D extends Numeric, C extends Channels>(
  a: GpuImage<D, C>,
  b: Operand<NoInfer<D>>,
  ...options: Rest
) => GpuImage<D, C>;

function parseImage(value: GpuImage, name: string, first: GpuImage): GpuImage {
  checkParam({ type: 'image', same: ['size', 'depth'] }, value, name, first);
  if ([1, first.channels, first.alpha && 3].includes(value.channels)) return value;
  throw mustBe(name, `of one channel, or as many as ${first.toString()}`, value);
}

function parseOperand(value: Operand, name: string, first: GpuImage): CheckedOperand {
  if (value instanceof GpuImage) return parseImage(value, name, first);
  if (typeof value === 'number' || Array.isArray(value) || ArrayBuffer.isView(value)) {
    return checkParam({ type: 'perChannel' }, value, name, first) as number[];
  }
  throw mustBe(name, 'a GpuImage, a number or one for each channel', value);
}

export const firstImage = { type: 'image' } as const;
/* @__NO_SIDE_EFFECTS__ */
export function secondImage(help: string): { type: 'image'; parse: typeof parseImage; help: string } {
  return { type: 'image', parse: parseImage, help };
}
export const operands = {
  a: firstImage,
  b: {
    type: 'image',
    parse: parseOperand,
    slider: [0, 255],
    help: 'The second operand can be an image of a’s size and depth, a number, or an array with a number for each channel.',
  },
} as const;

export const withItself = (image: GpuImage): unknown[] => [image, image];

/** The numbers of a scalar operand, or zeros for an image. */
export const scalarOf = (b: CheckedOperand): readonly number[] => (b instanceof GpuImage ? [0, 0, 0, 0] : b);

/** Values in the type that the image's pixels have in WGSL. */
export const pixelUniform = ({ depth }: GpuImage, values: readonly number[]): Uniform =>
  (depth === 'f32' ? f32 : i32)(...values);

/** A map over `a` and `b`. A scalar is in the code's uniforms, and `a` stands in for its image. */
export function binaryMap(
  name: string,
  a: GpuImage,
  b: CheckedOperand,
  code: Code,
  changes?: Changes,
): GpuImage {
  const SCALAR = !(b instanceof GpuImage);
  const inputs = { a: { image: a }, b: { image: SCALAR ? a : b } };
  const { wgsl, uniforms, cost } = code;
  return mapColor(
    a,
    { name, inputs, wgsl, uniforms, cost, constants: { SCALAR, ...code.constants } },
    changes,
  );
}
