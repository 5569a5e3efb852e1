import type { Context } from '../core/context.ts';
import type { Shape } from '../core/format.ts';
import { GpuImage } from '../core/image.ts';
import { checkSize } from '../core/limits.ts';
import { boundsOf } from '../core/rect.ts';
import type { Outcome } from '../gpu/batch.ts';
import { engineOf } from '../gpu/engine.ts';
import type { Block } from '../gpu/pool.ts';
import { Store } from '../gpu/store.ts';
import { layOut, type Surface } from '../plan/surface.ts';

export interface SourceOptions {
  readonly rowAlignment?: number;
  /** The picture is known to have no transparency. */
  readonly opaque?: boolean;
}

/** An image that owns new memory, which `write` fills. Nothing is left behind if that throws. */
export function createSource(
  context: Context,
  shape: Shape,
  write: (surface: Surface<Block>, outcome: Outcome) => void,
  { rowAlignment, opaque }: SourceOptions = {},
): GpuImage {
  const engine = engineOf(context);
  const { pool, limits, stopped, batch } = engine;
  if (stopped) throw stopped;
  checkSize(shape);
  const layout = layOut(shape, boundsOf(shape), limits.bindingBytes, (bytes) => bytes, rowAlignment);
  const total = layout.bands.reduce((sum, bytes) => sum + pool.sizeOf(bytes), 0);
  engine.makeRoom(total);
  pool.expect(total);
  const bands: Block[] = [];
  const surface = { ...layout, bands };
  const holding = new Store(pool);
  try {
    for (const bytes of layout.bands) bands.push(pool.acquire(bytes));
    batch.track(holding.outcome);
    write(surface, holding.outcome);
  } catch (error) {
    for (const band of bands) pool.release(band);
    throw error;
  }
  holding.adopt(surface, holding.outcome);
  return new GpuImage(context, shape, { kind: 'source', holding }, opaque);
}
