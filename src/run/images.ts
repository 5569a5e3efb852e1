import { checkParam } from '../core/check.ts';
import { WgcvError } from '../core/errors.ts';
import type { GpuImage } from '../core/image.ts';
import { engineOf, type Engine } from '../gpu/engine.ts';

const ANY_IMAGE = { type: 'image', volumes: true } as const;

/** A list of no images names no context, and asks for no work. */
export const isEmptyList = (given: unknown): boolean => Array.isArray(given) && given.length === 0;

/** Checks the images that a caller passed, and gives the engine that they share. */
export function sharedEngine(images: readonly GpuImage[]): Engine {
  for (const image of images) checkParam(ANY_IMAGE, image, 'image');
  if (images.some((image) => image.context !== images[0].context)) {
    throw new WgcvError('argument', 'the images belong to different contexts');
  }
  return engineOf(images[0].context);
}
