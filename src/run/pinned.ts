import { GpuImage } from '../core/image.ts';
import { storesOf } from '../gpu/job.ts';

/**
 * Lends `use` a handle on the image that stays usable until it has settled, whatever the caller disposes
 * meanwhile. It is for calls that run more than one job.
 */
export function withPinned<T>(image: GpuImage, use: (pinned: GpuImage) => Promise<T>): Promise<T> {
  const pins = storesOf([image]);
  for (const store of pins) store.pin();
  const pinned = new GpuImage(
    image.context,
    image,
    { kind: 'view', of: image, x: 0, y: 0, pins },
    image.opaque,
  );
  return use(pinned).finally(() => pins.forEach((store) => store.unpin()));
}
