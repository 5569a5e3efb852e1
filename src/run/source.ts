import type { Context } from '../core/context.ts';
import type { Shape } from '../core/format.ts';
import { GpuImage } from '../core/image.ts';
import { checkSize } from '../core/limits.ts';
import { boundsOf } from '../core/rect.ts';
import type { Outcome } from '../gpu/batch.ts';
import { engineOf } from '../gpu/engine.ts';
import { Store, type Bound } from '../gpu/store.ts';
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
  write: (surface: Surface, outcome: Outcome) => void,
  { rowAlignment, opaque }: SourceOptions = {},
): GpuImage {
  const engine = engineOf(context);
  const { pool, limits, stopped, batch } = engine;
  if (stopped) throw stopped;
  checkSize(shape);
  const surface = layOut(shape, boundsOf(shape), limits.bindingBytes, (bytes) => ({ bytes }), rowAlignment);
  const bands = surface.bands as Bound[];
  const bytes = bands.reduce((sum, band) => sum + pool.sizeOf(band.bytes), 0);
  engine.makeRoom(bytes);
  pool.expect(bytes);
  const holding = new Store(pool);
  try {
    for (const band of bands) band.block = pool.acquire(band.bytes);
    batch.track(holding.outcome);
    write(surface, holding.outcome);
  } catch (error) {
    for (const { block } of bands) if (block) pool.release(block);
    throw error;
  }
  holding.fill(surface, holding.outcome);
  return new GpuImage(context, shape, { kind: 'source', holding }, opaque);
}
