import type { Context } from './context.ts';
import type { Shape } from './format.ts';
import { GpuImage } from './image.ts';
import type { KernelStep, MapStep } from './step.ts';

/** How a result differs from the image that it is made from. */
export interface Changes extends Partial<Shape> {
  /** Set when the result is known to have no transparency, so that later filters skip their alpha test. */
  readonly opaque?: boolean;
}

export function shapeOf(like: Shape, changes: Changes = {}): Shape {
  const channels = changes.channels ?? like.channels;
  return {
    width: changes.width ?? like.width,
    height: changes.height ?? like.height,
    slices: changes.slices ?? like.slices,
    channels,
    depth: changes.depth ?? like.depth,
    alpha: channels === 4 && (changes.alpha ?? like.alpha),
    colorSpace: changes.colorSpace ?? like.colorSpace,
  };
}

/** The image that `step` computes, shaped as `like` but for `changes`. */
export function recipe(
  like: Shape & { readonly context: Context },
  step: MapStep | KernelStep,
  changes: Changes = {},
): GpuImage {
  const carried = step.kind === 'map' && step.alphaFrom ? step.inputs[step.alphaFrom].image : undefined;
  return new GpuImage(like.context, shapeOf(like, changes), step, changes.opaque ?? carried?.opaque);
}

/** A map that changes values: it works on colour, and the first picture among its inputs gives the alpha. */
export function mapColor(like: GpuImage, step: Omit<MapStep, 'kind'>, changes: Changes = {}): GpuImage {
  const alphaFrom = Object.keys(step.inputs).find((name) => {
    const { image, region } = step.inputs[name];
    return image.alpha && !region;
  });
  const alpha = changes.alpha ?? alphaFrom !== undefined;
  return recipe(like, { kind: 'map', alphaFrom, ...step }, { ...changes, alpha });
}

/** A new handle on the same pixels, or on a rectangle of them. `changes` may not alter depth or channels. */
export function view(image: GpuImage, changes: Changes = {}, x = 0, y = 0): GpuImage {
  const step = { kind: 'view', of: image, x, y } as const;
  return new GpuImage(image.context, shapeOf(image, changes), step, changes.opaque ?? image.opaque);
}
