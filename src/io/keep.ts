import { naming } from '../core/errors.ts';
import { GpuImage } from '../core/image.ts';
import { engineOf, Job } from '../gpu/job.ts';
import { Store } from '../gpu/store.ts';

/**
 * Queues the work, and returns at once an image that owns its pixels and no longer depends on its inputs.
 * If the work fails, whatever uses the image rejects with the error.
 */
export function keep<const Images extends GpuImage | readonly GpuImage[]>(images: Images): Images;
export function keep(given: GpuImage | readonly GpuImage[]): GpuImage | GpuImage[] {
  const images = given instanceof GpuImage ? [given] : [given].flat();
  if (images.length === 0) return [];
  const engine = naming('keep', () => engineOf(images));
  const job = naming('keep', () => new Job(engine, images));
  const stores = images.map(() => {
    const store = new Store(engine.pool);
    store.outcome = job.outcome;
    // Until it is filled, in case its image is disposed first.
    store.hold();
    return store;
  });
  engine
    .submit(job, ({ results }) => {
      stores.forEach((store, index) => {
        job.give(results[index], store);
        store.release();
      });
    })
    // The error stays in the outcome, for whatever uses the images.
    .catch(() => {});
  const kept = images.map(
    (image, index) =>
      new GpuImage(image.context, image, { kind: 'source', holding: stores[index] }, image.opaque),
  );
  return given instanceof GpuImage ? kept[0] : kept;
}
