import { defineOp, type Op } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { DEPTH_INFO, type Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { summedArea, type SumDepth } from './summed-area.ts';

type Integral = <C extends Channels, D extends SumDepth = 'i32' | 'f64'>(
  image: GpuImage<'u8' | 'u16' | 'i16' | 'f32', C>,
  options?: { readonly depth?: D | undefined },
) => GpuImage<NoInfer<D>, C>;

function safeDepth({ width, height, depth }: GpuImage, power: number): SumDepth {
  const { min, max } = DEPTH_INFO[depth];
  const fits = (value: number): boolean => {
    const sum = value ** power * width * height;
    return sum >= DEPTH_INFO.i32.min && sum <= DEPTH_INFO.i32.max;
  };
  return fits(min) && fits(max) ? 'i32' : 'f64';
}

/* @__NO_SIDE_EFFECTS__ */
function defineIntegral(name: string, help: string, power: 1 | 2): Op<Integral> {
  return defineOp({
    name,
    help,
    depths: ['u8', 'u16', 'i16', 'f32'],
    params: {
      depth: {
        type: 'enum',
        values: ['i32', 'f32', 'f64'],
        optional: true,
        help: 'The depth of the sums. The default is i32 if they cannot overflow it, and f64 otherwise. If you ask for i32, overflow wraps around.',
      },
    },
    build({ image, depth = safeDepth(image, power) }) {
      if (depth === 'i32' && image.depth === 'f32') {
        throw mustBe('depth', "'f32' or 'f64' for an f32 image", depth, 'unsupported');
      }
      return summedArea(image, name, depth, power === 2);
    },
  });
}

export const integral: Op<Integral> = defineIntegral(
  'integral',
  'Sums the pixels above and left of each position. The result is one row and one column larger.',
  1,
);

export const integralSquared: Op<Integral> = defineIntegral(
  'integralSquared',
  'Sums the squares of the pixels above and left of each position. The result is one row and one column larger.',
  2,
);
