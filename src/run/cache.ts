import { naming } from '../core/errors.ts';
import { GpuImage } from '../core/image.ts';
import { sharedEngine } from './images.ts';
import { Store } from '../gpu/store.ts';

/** A recipe that remembers its whole result, until it is disposed, collected or dropped for memory. */
export function cache<Image extends GpuImage>(image: Image): Image {
  return naming('cache', () => {
    const holding = new Store(sharedEngine([image]).pool, 'cache');
    return new GpuImage(image.context, image, { kind: 'cache', of: image, holding }, image.opaque) as Image;
  });
}
