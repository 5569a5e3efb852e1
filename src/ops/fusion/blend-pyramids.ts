import addDetail from '../../../shaders/fusion/add-detail.wgsl';
import collapse from '../../../shaders/fusion/collapse.wgsl';
import halve from '../../../shaders/fusion/halve.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe, recipes, shapeOf } from '../../core/recipe.ts';
import { scaledRegion } from '../../core/rect.ts';
import { i32, type Input, type MapStep } from '../../core/step.ts';
import { fill } from '../layout/fill.ts';

// Burt and Adelson's blend: each level of the images' Laplacian pyramids is mixed by that level of their shares'
// Gaussian pyramids, so that fine detail changes hands quickly and brightness slowly.

/** An image and its share of the blend, at one level. A pixel's shares add up to 1, unless no image shows there. */
export interface Layer {
  readonly color: GpuImage;
  readonly share: GpuImage;
}

/** In floats, as OpenCV has it: some powers of two get one level fewer. */
function halvingsOf({ width, height }: GpuImage): number {
  const log = Math.fround(Math.log(Math.min(width, height)));
  return Math.floor(Math.fround(log / Math.fround(Math.LN2)));
}

function halved(name: string, { color, share }: Layer): Layer {
  const around = { region: scaledRegion(2, 2), border: 'reflect101' } as const;
  const inputs = { shot: { image: color, ...around }, weight: { image: share, ...around } };
  const size = { width: Math.ceil(color.width / 2), height: Math.ceil(color.height / 2) };
  return recipes(
    { ...shapeOf(color, size), context: color.context },
    { kind: 'map', name, inputs, wgsl: halve, cost: 50 },
    { color: { depth: 'f32', opaque: color.opaque }, share: { depth: 'f32', channels: 1 } },
  );
}

/** The blend of the layers, with `halvings` more levels above them. */
function blendLevel(name: string, layers: readonly Layer[], halvings: number, isFinest: boolean): GpuImage {
  const isTop = halvings === 0;
  const above = isTop ? layers : layers.map((layer) => halved(name, layer));
  const step = (wgsl: MapStep['wgsl'], inputs: Record<string, Input>, coarse: GpuImage): MapStep => ({
    kind: 'map',
    name,
    inputs: { ...inputs, coarse: { image: coarse, region: scaledRegion(0.5, 0.5) } },
    wgsl,
    constants: { IS_FINEST: isFinest },
    uniforms: { is_top: i32(Number(isTop)) },
    cost: 10,
  });
  const { context, width, height, channels, alpha, colorSpace } = layers[0].color;
  const blank = (): GpuImage =>
    fill(context, { width, height, channels, depth: 'f32', alpha, colorSpace, value: 0 });

  const detail = layers.reduce((sum, { color, share }, index) => {
    const inputs = { sum: { image: sum }, shot: { image: color }, weight: { image: share } };
    return recipe(sum, step(addDetail, inputs, above[index].color));
  }, blank());
  // At the top, images of the same formats stand in unread for the level above, so that no further shader compiles.
  const base = isTop ? blank() : blendLevel(name, above, halvings - 1, false);
  const opaque = isFinest && layers.some(({ color }) => color.opaque);
  return recipe(detail, step(collapse, { detail: { image: detail } }, base), { opaque });
}

/** Blends images without seams, into f32 with white at 1. A picture is as opaque as its most opaque layer. */
export function blendPyramids(name: string, layers: readonly Layer[]): GpuImage {
  return blendLevel(name, layers, halvingsOf(layers[0].color), true);
}
