import { naming } from '../core/errors.ts';
import { GpuImage } from '../core/image.ts';
import { sharedEngine } from './images.ts';
import { Keeping } from './keeping.ts';

/**
 * Starts the work, and returns at once an image that owns its pixels, so that its inputs can be disposed.
 * It throws if the work can never be done. If it only fails for now, using the image tries again.
 */
export function keep<const Images extends GpuImage | readonly GpuImage[]>(images: Images): Images;
export function keep(given: GpuImage | readonly GpuImage[]): GpuImage | GpuImage[] {
  const images = given instanceof GpuImage ? [given] : [given].flat();
  if (images.length === 0) return [];
  const { results } = naming('keep', () => new Keeping(sharedEngine(images), images));
  const kept = images.map(
    (image, index) =>
      new GpuImage(image.context, image, { kind: 'source', holding: results[index] }, image.opaque),
  );
  return given instanceof GpuImage ? kept[0] : kept;
}

/** Keeps a recipe in place of the source that it is made from, which is disposed unless it is the recipe itself. */
export function replace(source: GpuImage, made: GpuImage): GpuImage {
  if (made === source) return source;
  try {
    return keep(made);
  } finally {
    source.dispose();
  }
}
