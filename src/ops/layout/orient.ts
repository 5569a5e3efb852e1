import wgsl from '../../../shaders/layout/orient.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { ALL_DEPTHS, pixelBytes, pixelsToFill } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import type { Rect } from '../../core/rect.ts';
import type { Kernel } from '../../core/step.ts';

/** The side of the largest block that a transposing thread keeps in registers. */
const LARGEST_BLOCK = 8;

const transposed = ({ x, y, width, height }: Rect): Rect => ({ x: y, y: x, width: height, height: width });

/** Mirrors the image along either axis, and then may swap the axes. */
export function orient(
  name: string,
  image: GpuImage,
  mirrorX: boolean,
  mirrorY: boolean,
  swap: boolean,
): GpuImage {
  const { width, height, opaque } = image;
  const region = (tile: Rect): Rect => {
    const rect = swap ? transposed(tile) : tile;
    return {
      ...rect,
      x: mirrorX ? width - rect.x - rect.width : rect.x,
      y: mirrorY ? height - rect.y - rect.height : rect.y,
    };
  };
  const run = pixelsToFill(pixelBytes(image) % 3 ? 16 : 4, image);
  const side = Math.min(run, LARGEST_BLOCK);
  const kernel: Kernel = {
    wgsl,
    constants: { MIRROR_X: mirrorX, MIRROR_Y: mirrorY, TRANSPOSE: swap },
    // In a narrow group, threads that run together are neighbours in the source's rows too.
    ...(swap ? { run: side, rows: side, workgroup: [8, 16] } : { run }),
  };
  return recipe(
    image,
    { kind: 'kernels', tiling: 'anywhere', name, inputs: { src: { image, region } }, kernels: [kernel] },
    swap ? { width: height, height: width, opaque } : { opaque },
  );
}

const flipParams = {
  axis: {
    type: 'enum',
    values: ['horizontal', 'vertical', 'both'],
    help: 'A horizontal flip swaps left and right, and a vertical flip swaps top and bottom.',
  },
} as const;

export const flip: Op<Filter<typeof flipParams>> = defineOp({
  name: 'flip',
  help: 'Mirrors the image.',
  depths: ALL_DEPTHS,
  params: flipParams,
  example: (image) => [image, { axis: 'horizontal' }],
  build: ({ image, axis }) => orient('flip', image, axis !== 'vertical', axis !== 'horizontal', false),
});

export const transpose: Op<Filter<{}>> = defineOp({
  name: 'transpose',
  help: 'Swaps rows and columns.',
  depths: ALL_DEPTHS,
  build: ({ image }) => orient('transpose', image, false, false, true),
});
