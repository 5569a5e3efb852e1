import { naming } from '../core/errors.ts';
import { GpuImage } from '../core/image.ts';
import type { DeferredStep } from '../core/step.ts';
import { engineOf } from '../gpu/engine.ts';
import { Job } from '../gpu/job.ts';
import type { Store } from '../gpu/store.ts';
import { strideOf } from '../plan/surface.ts';
import { download } from './download.ts';

/** Reads an image whose memory a waiting job has pinned, so that it may have been disposed. */
function readPinned(image: GpuImage<'u8', 1>, pins: readonly Store[]): Promise<Uint8Array> {
  const engine = engineOf(image.context);
  const reserve = engine.pool.sizeOf(strideOf(image, image.width) * image.height);
  const job = new Job(engine, [image], { borrow: true, nested: true, reserve }, pins);
  return engine.queue.submit(job, async (results) => {
    const bytes = new Uint8Array(image.width * image.height);
    await download(job, results, [bytes]);
    return bytes;
  });
}

/**
 * An image like `like`, whose recipe `write` gives from the pixels of a small `survey`. The first job that needs
 * the image waits for those, and fails with what `write` throws. Later jobs use the same recipe.
 */
export function deferred(
  name: string,
  like: GpuImage,
  survey: GpuImage<'u8', 1>,
  write: (surveyed: Uint8Array) => GpuImage,
): GpuImage {
  let deciding: Promise<void> | undefined;
  const decide = async (pins: readonly Store[]): Promise<void> => {
    try {
      const surveyed = await readPinned(survey, pins);
      step.recipe = naming(name, () => write(surveyed));
    } finally {
      deciding = undefined;
    }
  };
  const step: DeferredStep = {
    kind: 'deferred',
    of: like,
    survey,
    decide: (pins) => (deciding ??= decide(pins as readonly Store[])),
  };
  return new GpuImage(like.context, like, step, like.opaque);
}
