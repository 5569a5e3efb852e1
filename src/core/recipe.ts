import type { Context } from './context.ts';
import type { PixelFormat, Shape } from './format.ts';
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

/** The images that a step with several results computes, each shaped as `like` but for its `changes`. */
export function recipes<Name extends string>(
  like: Shape & { readonly context: Context },
  step: MapStep | KernelStep,
  changes: Record<Name, Partial<PixelFormat>>,
): Record<Name, GpuImage> {
  const outputs = {} as Record<Name, Shape & PixelFormat>;
  for (const name in changes) {
    const shape = shapeOf(like, changes[name]);
    outputs[name] = { ...shape, opaque: shape.alpha && !!changes[name].opaque };
  }
  const of = recipe(like, { ...step, outputs });
  const images = {} as Record<Name, GpuImage>;
  for (const name in outputs) {
    images[name] = new GpuImage(
      like.context,
      outputs[name],
      { kind: 'output', of, name },
      outputs[name].opaque,
    );
  }
  return images;
}

/** A map that changes values: it works on colour, and the first picture among its inputs gives the alpha. */
export function mapColor(like: GpuImage, step: Omit<MapStep, 'kind'>, changes: Changes = {}): GpuImage {
  const { name, inputs, wgsl, constants, uniforms, data, cost } = step;
  let alphaFrom: string | undefined;
  for (const key in inputs) if (inputs[key].image.alpha && !inputs[key].region) alphaFrom ??= key;
  const alpha = changes.alpha ?? alphaFrom !== undefined;
  // Spelt out, since a spread takes as long as the rest of the call.
  const map = {
    kind: 'map',
    name,
    inputs,
    wgsl,
    constants,
    uniforms,
    data,
    cost,
    alphaFrom: 'alphaFrom' in step ? step.alphaFrom : alphaFrom,
  } as const;
  return recipe(like, map, alpha === (changes.alpha ?? like.alpha) ? changes : { ...changes, alpha });
}

/** A new handle on the same pixels, or on a rectangle of them. `changes` may not alter depth or channels. */
export function view(image: GpuImage, changes: Changes = {}, x = 0, y = 0): GpuImage {
  const step = { kind: 'view', of: image, x, y } as const;
  return new GpuImage(image.context, shapeOf(image, changes), step, changes.opaque ?? image.opaque);
}
