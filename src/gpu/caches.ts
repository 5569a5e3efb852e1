import type { GpuImage } from '../core/image.ts';
import { boundsOf } from '../core/rect.ts';
import { bytesOf } from '../plan/surface.ts';
import type { Store } from './store.ts';

/** The caches that a plan reads, and the empty ones that it fills. */
export interface CacheUse {
  readonly reads: readonly Store[];
  readonly fills: readonly Store[];
}

export const NO_CACHES: CacheUse = { reads: [], fills: [] };

/**
 * The ways to use the images' caches, best first. Those behind a cache that has pixels are not needed. If the empty
 * ones do not all fit in `available`, the nearest to the results are filled, since they save the most.
 */
export function* cacheUses(images: readonly GpuImage[], available: number): Generator<CacheUse> {
  const reads: Store[] = [];
  const empty: { store: Store; bytes: number }[] = [];
  const seen = new Set(images);
  for (const image of seen) {
    const store = image.step.kind === 'cache' ? (image.step.holding as Store) : undefined;
    if (store?.surface) reads.push(store);
    else for (const input of image.inputs) seen.add(input);
    if (store && !store.surface) empty.push({ store, bytes: bytesOf(image, boundsOf(image)) });
  }
  let room = reads.reduce((left, store) => left - store.droppableBytes, available);
  const stores = empty.filter(({ bytes }) => (room -= bytes) >= 0).map(({ store }) => store);
  for (let count = stores.length; count > 0; count >>= 1) yield { reads, fills: stores.slice(0, count) };
  if (reads.length > 0) yield { reads, fills: [] };
}
