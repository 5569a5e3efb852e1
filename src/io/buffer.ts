import { checkOptions, checkParam } from '../core/check.ts';
import { mustBe, naming } from '../core/errors.ts';
import { ALL_DEPTHS, pixelBytes, roundUp, type Channels, type Depth, type Shape } from '../core/format.ts';
import { GpuImage } from '../core/image.ts';
import { checkSize } from '../core/limits.ts';
import { boundsOf } from '../core/rect.ts';
import type { Context } from '../core/context.ts';
import { engineOf, type Engine } from '../gpu/engine.ts';
import { Job } from '../gpu/job.ts';
import { sharedEngine } from '../run/images.ts';
import { bufferOf, type Block } from '../gpu/pool.ts';
import { Store } from '../gpu/store.ts';
import { COPY_DST, COPY_SRC, MAPPABLE, PIXELS, STORAGE } from '../gpu/usage.ts';
import { piecesOf, type Surface } from '../plan/surface.ts';
import { copyBufferRows, inWords, rowsFrom, type Rows } from './copy-rows.ts';
import { checkKind, deliver, lacksUsage, submitAlone } from './foreign.ts';
import { SHAPE_PARAMS, type ArrayOptions } from './from-array.ts';
import { createSource } from '../run/source.ts';

export interface BufferLayout {
  /** The byte at which the first row starts. Default 0. */
  readonly offset?: number;
  /** From the start of one row to the next. By default rows are tightly packed. */
  readonly bytesPerRow?: number;
}

export interface FromBufferOptions<D extends Depth, C extends Channels>
  extends ArrayOptions<C>, BufferLayout {
  readonly depth: D;
}

export interface ToBufferOptions extends BufferLayout {
  /** Receives the pixels in place of a new buffer. Its bytes outside the rows stay as they are. */
  readonly into?: GPUBuffer;
  /** Flags for a new buffer, beside STORAGE, COPY_SRC and COPY_DST. */
  readonly usage?: number;
}

const LAYOUT_PARAMS = {
  offset: { type: 'u32', default: 0 },
  bytesPerRow: { type: 'u32', optional: true },
} as const;

interface Layout {
  readonly offset: number;
  readonly stride: number;
  readonly rowBytes: number;
  /** The least size of a buffer that holds the rows. */
  readonly size: number;
}

/** For each buffer that has been wrapped, its name in the keys of bind groups. The pool's are positive. */
const wrappedIds = /* @__PURE__ */ new WeakMap<GPUBuffer, number>();
let lastId = 0;

function layoutOf(shape: Shape, offset: number, bytesPerRow: number | undefined): Layout {
  const rowBytes = shape.width * pixelBytes(shape);
  const stride = bytesPerRow ?? rowBytes;
  if (stride < rowBytes) throw mustBe('bytesPerRow', `at least a row's ${rowBytes} bytes`, stride);
  const size = roundUp(offset + (boundsOf(shape).height - 1) * stride + rowBytes, 4);
  return { offset, stride, rowBytes, size };
}

function checkBuffer(buffer: GPUBuffer, name: string, layout: Layout, copy: 'COPY_SRC' | 'COPY_DST'): void {
  checkKind(buffer, name, 'GPUBuffer');
  if (buffer.mapState !== 'unmapped') throw mustBe(name, 'unmapped', buffer.mapState);
  if (buffer.size < layout.size)
    throw mustBe(`${name}.size`, `at least ${layout.size} for these rows`, buffer.size);
  if (buffer.usage & STORAGE) return;
  if (!inWords(layout, layout.rowBytes))
    throw lacksUsage(`${name}, as its rows are not in whole 4-byte words,`, 'STORAGE');
  if (!(buffer.usage & (copy === 'COPY_SRC' ? COPY_SRC : COPY_DST)))
    throw lacksUsage(name, `STORAGE or ${copy}`);
}

/** Visits each band's rows, with the same rows of the caller's buffer. */
function forEachBand(
  surface: Surface<Block>,
  theirs: Rows,
  visit: (ours: Rows, theirs: Rows, count: number) => void,
): void {
  for (const { band, y, rows } of piecesOf(surface)) {
    visit({ buffer: bufferOf(band), offset: 0, stride: surface.stride }, rowsFrom(theirs, y), rows);
  }
}

function wrap(engine: Engine, buffer: GPUBuffer, shape: Shape, stride: number): Store {
  if (engine.stopped) throw engine.stopped;
  if (!wrappedIds.has(buffer)) wrappedIds.set(buffer, --lastId);
  // The pool ignores a block that it did not make.
  const rect = boundsOf(shape);
  const band: Block = {
    kind: 'resident',
    buffer,
    bytes: stride * rect.height,
    usage: buffer.usage,
    id: wrappedIds.get(buffer)!,
  };
  const store = new Store(engine.pool, 'foreign');
  const probe = engine.pool.acquire(4);
  submitAlone(engine, store.outcome, 'fromBuffer', () =>
    engine.batch.encoder(store.outcome).copyBufferToBuffer(buffer, 0, probe.buffer, 0, 4),
  );
  engine.pool.release(probe);
  store.adopt({ rect, stride, bandRows: rect.height, bands: [band] }, store.outcome);
  return store;
}

/**
 * An image of the pixels in a buffer of the context's device. It may read the buffer in place, so the buffer
 * must not change while the image is in use. The buffer is never destroyed.
 */
export function fromBuffer<D extends Depth, C extends Channels = 1>(
  context: Context,
  buffer: GPUBuffer,
  options: FromBufferOptions<D, C>,
): GpuImage<D, C> {
  return naming('fromBuffer', () => {
    checkParam({ type: 'context' }, context, 'context');
    const params = {
      ...SHAPE_PARAMS,
      ...LAYOUT_PARAMS,
      depth: { type: 'enum', values: ALL_DEPTHS },
    } as const;
    const { offset, bytesPerRow, ...shape } = checkOptions(params, options);
    if (shape.alpha && shape.channels !== 4) throw mustBe('channels', '4 with alpha', shape.channels);
    checkSize(shape);
    const layout = layoutOf(shape, offset, bytesPerRow);
    checkBuffer(buffer, 'buffer', layout, 'COPY_SRC');

    const engine = engineOf(context);
    const { stride, rowBytes } = layout;
    const { size, usage } = buffer;
    const bindable =
      usage & STORAGE && usage & COPY_SRC && size % 4 === 0 && size <= engine.limits.bindingBytes;
    if (bindable && offset === 0 && stride % 16 === 0 && stride * boundsOf(shape).height <= size) {
      return new GpuImage(context, shape, { kind: 'source', holding: wrap(engine, buffer, shape, stride) });
    }
    return createSource(context, shape, (surface, outcome) =>
      submitAlone(engine, outcome, 'fromBuffer', () =>
        forEachBand(surface, { buffer, offset, stride }, (ours, theirs, count) =>
          copyBufferRows(engine, outcome, theirs, ours, rowBytes, count),
        ),
      ),
    );
  }) as GpuImage<D, C>;
}

/** Writes an image's rows into a buffer. Resolves once that is submitted, so the caller's next submit sees them. */
export async function toBuffer(image: GpuImage, options?: ToBufferOptions): Promise<GPUBuffer> {
  return naming('toBuffer', () => {
    const engine = sharedEngine([image]);
    const params = {
      ...LAYOUT_PARAMS,
      into: { type: 'custom', optional: true },
      usage: { type: 'u32', default: 0 },
    } as const;
    const given = checkOptions(params, options);
    const into = given.into as GPUBuffer | undefined;
    const layout = layoutOf(image, given.offset, given.bytesPerRow);
    const size = roundUp(layout.offset + layout.stride * boundsOf(image).height, 4);
    const largest = image.context.info.limits.maxBufferSize;
    if (into !== undefined) checkBuffer(into, 'into', layout, 'COPY_DST');
    else if (size > largest) throw mustBe("the buffer's size", `at most ${largest}`, size, 'limit');
    if (given.usage & MAPPABLE)
      throw mustBe('usage', 'without MAP flags (pass a mappable buffer as into)', given.usage);

    // A buffer cannot be copied onto itself.
    const job = new Job(engine, [image], { borrow: !(into && wrappedIds.has(into)), writesForeign: !!into });
    const create = (device: GPUDevice): GPUBuffer =>
      device.createBuffer({ size, usage: PIXELS | given.usage });
    return engine.queue.submit(job, (results) =>
      deliver(job, into, size, create, (buffer) =>
        submitAlone(engine, job.outcome, 'toBuffer', () =>
          forEachBand(results[0], { ...layout, buffer }, (ours, theirs, count) =>
            copyBufferRows(engine, job.outcome, ours, theirs, layout.rowBytes, count),
          ),
        ),
      ),
    );
  });
}
