import type { Format, Shape } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, shapeOf } from '../../core/recipe.ts';
import { boundsOf } from '../../core/rect.ts';
import type { KernelStep } from '../../core/step.ts';
import { bytesOf } from '../../plan/surface.ts';

/** One channel of `depth`, computed from all of `image` at once. Kernels read it as `src`. */
export function fromWhole(
  image: GpuImage,
  depth: Format['depth'],
  step: Required<Pick<KernelStep, 'name' | 'kernels' | 'scratch'>>,
): GpuImage {
  const result = { depth, channels: 1 } as const;
  const scaled = (scale: number): Shape => {
    const side = (length: number): number => Math.max(1, Math.floor(length * scale));
    return shapeOf(image, {
      width: side(image.width),
      height: side(image.height),
      slices: side(image.slices),
    });
  };
  const largestBuffer = (shape: Shape): number => {
    const bounds = boundsOf(shape);
    const scratch = Object.values(step.scratch).map(({ bytes }) => bytes(bounds));
    return Math.max(bytesOf(shape, bounds), bytesOf(shapeOf(shape, result), bounds), ...scratch);
  };
  const largest = (bindingBytes: number): Shape => {
    let scale = 0;
    for (let bit = 0.5; bit > 2 ** -32; bit /= 2)
      if (largestBuffer(scaled(scale + bit)) <= bindingBytes) scale += bit;
    return scaled(scale);
  };
  return recipe(
    image,
    { kind: 'kernels', tiling: 'none', inputs: { src: { image, region: 'all' } }, largest, ...step },
    result,
  );
}
