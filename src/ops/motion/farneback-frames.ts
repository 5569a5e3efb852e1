import across from '../../../shaders/motion/farneback-shrink-across.wgsl';
import down from '../../../shaders/motion/farneback-shrink-down.wgsl';
import { roundHalfEven, type Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, scaledRegion, type Rect } from '../../core/rect.ts';
import { f32, i32, type Kernel } from '../../core/step.ts';
import { engineOf } from '../../gpu/engine.ts';
import { gaussianTaps } from '../filters/gaussian-taps.ts';

const WORKGROUP = [32, 4] as const;
/** Smaller frames stay f32 at every level, which then all share their kernels. */
const MOST_FLOAT_BYTES = 2 ** 26;

/** At full size the blur gives whole sixteenths, which u16 holds in half the memory. */
function depthAt({ context, width, height }: GpuImage, scale: number): Depth {
  const most = Math.min(MOST_FLOAT_BYTES, engineOf(context).limits.bindingBytes);
  return scale === 1 && 8 * width * height > most ? 'u16' : 'f32';
}

/** Both frames at `scale` of their size, as two channels. Each level is made from the originals. */
export function framesAt(name: string, prev: GpuImage, next: GpuImage, scale: number): GpuImage {
  const [width, height] = [roundHalfEven(prev.width * scale), roundHalfEven(prev.height * scale)];
  const ratio = [prev.width / width, prev.height / height] as const;
  const sigma = (1 / scale - 1) / 2;
  const reach = Math.max(1, roundHalfEven(5 * sigma) >> 1);
  const scaled = scaledRegion(...ratio);
  const region = (tile: Rect): Rect => grow(scaled(tile), reach, reach);

  const shared = {
    run: 1,
    workgroup: WORKGROUP,
    scratch: { narrowed: 'vec2f' },
    uniforms: { ratio: f32(...ratio), reach: i32(reach) },
    data: { taps: new Float32Array([0, ...gaussianTaps(2 * reach + 1, sigma), 0]) },
  };
  const kernels: Kernel[] = [
    {
      ...shared,
      wgsl: across,
      groups: (tile) => [Math.ceil(tile.width / WORKGROUP[0]), Math.ceil(region(tile).height / WORKGROUP[1])],
      cost: 4 * (reach + 1) * ratio[1],
    },
    { ...shared, wgsl: down, cost: 2 * (reach + 1) },
  ];
  return recipe(
    prev,
    {
      kind: 'kernels',
      tiling: 'anywhere',
      name,
      inputs: {
        prev: { image: prev, region, border: 'reflect101' },
        next: { image: next, region, border: 'reflect101' },
      },
      scratch: { narrowed: { bytes: (tile) => 8 * tile.width * region(tile).height } },
      kernels,
    },
    { width, height, depth: depthAt(prev, scale), channels: 2 },
  );
}
