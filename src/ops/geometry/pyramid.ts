import down from '../../../shaders/geometry/pyr-down.wgsl';
import up from '../../../shaders/geometry/pyr-up.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import type { Rect } from '../../core/rect.ts';
import { f32, type Input, type Kernel } from '../../core/step.ts';

const depths = ['u8', 'u16', 'i16', 'f32'] as const;

type Pyramid = Op<Filter<{}, (typeof depths)[number]>>;

/** The next level of a Gaussian pyramid, whose sides are `scale` times the image's. */
function nextLevel(name: string, image: GpuImage, scale: 0.5 | 2): GpuImage {
  const { depth, alpha, opaque } = image;
  const shrinks = scale < 1;
  const weight = shrinks ? 256 : 64;
  // The taps reach two pixels of the larger image either way.
  const span = (start: number, length: number): [number, number] =>
    shrinks ? [2 * start - 2, 2 * length + 3] : [(start - 1) >> 1, ((length + 1) >> 1) + 2];
  const region = (tile: Rect): Rect => {
    const [x, width] = span(tile.x, tile.width);
    const [y, height] = span(tile.y, tile.height);
    return { x, y, width, height };
  };
  const src: Input = { image, region, border: shrinks ? 'reflect101' : 'replicate' };
  const kernel: Kernel = {
    wgsl: shrinks ? down : up,
    run: image.channels > 1 ? 4 : 8,
    rows: shrinks ? 6 : 16,
    constants: { WEIGH_ALPHA: alpha && !opaque, HALVES_UP: depth[0] === 'u' },
    // HALVES_UP is for unsigned sums. Half the step between sums sends i16's halves up too.
    uniforms: { finish: f32(1 / weight, depth === 'i16' ? 0.5 / weight : 0, weight) },
  };
  return recipe(
    image,
    { kind: 'kernels', tiling: 'anywhere', name, inputs: { src }, kernels: [kernel] },
    { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale), opaque },
  );
}

export const pyrDown: Pyramid = defineOp({
  name: 'pyrDown',
  help: 'Blurs the image, and halves its width and height, rounding up.',
  depths,
  build: ({ image }) => nextLevel('pyrDown', image, 0.5),
});

export const pyrUp: Pyramid = defineOp({
  name: 'pyrUp',
  help: 'Doubles the image’s width and height, and blurs it.',
  depths,
  build: ({ image }) => nextLevel('pyrUp', image, 2),
});
