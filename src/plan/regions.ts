import { foldRange, type Border } from '../core/border.ts';
import { pixelsToFill, type Format } from '../core/format.ts';
import { boundsOf, shift, union, type Rect } from '../core/rect.ts';
import type { Edge, Node } from './graph.ts';
import { bytesOf, ROW_PIXELS } from './surface.ts';

/** What an edge asks for when its pass computes `tile`, before the border applies. */
export function requested({ input, reader }: Edge, tile: Rect): Rect {
  const rect = shift(tile, reader.x, reader.y);
  return input.region === 'all' ? boundsOf(input.image) : (input.region?.(rect) ?? rect);
}

/** The part of `bounds` that reading `rect` through a border touches. Never empty. */
function fold(rect: Rect, bounds: Rect, border?: Border): Rect {
  const { x, y, width, height } = shift(rect, -bounds.x, -bounds.y);
  const [left, right] = foldRange(x, x + width - 1, bounds.width, border);
  const [top, bottom] = foldRange(y, y + height - 1, bounds.height, border);
  return { x: left + bounds.x, y: top + bounds.y, width: right - left + 1, height: bottom - top + 1 };
}

/** The pixels of the edge's node that computing `tile` reads. */
function touchedBy(edge: Edge, tile: Rect): Rect {
  const { image, border } = edge.input;
  return shift(fold(requested(edge, tile), boundsOf(image), border), edge.x, edge.y);
}

/** The same, within what is computed of that node: a tile that reads nothing may name any pixel. */
export function neededBy(edge: Edge, tile: Rect): Rect {
  const rect = touchedBy(edge, tile);
  return edge.from.need ? fold(rect, edge.from.need) : rect;
}

/** Starts a temporary where its image's rows would have a 16-byte boundary, so that wide loads stay aligned. */
export function alignLeft(rect: Rect, format: Format): Rect {
  const extra = rect.x % pixelsToFill(16, format);
  return extra ? { ...rect, x: rect.x - extra, width: rect.width + extra } : rect;
}

/** Whether any rectangle of the pass can be computed alone. */
export function isLocal({ step }: Node): boolean {
  return step!.kind === 'map' || step!.kind === 'window';
}

/** The rectangle that a pass's tiles cover. */
export function domainOf(pass: Node): Rect {
  return pass.step!.kind === 'reduce' ? boundsOf(pass.edges[0].input.image) : pass.need!;
}

/** A typical tile is one of this many across and down. */
const SAMPLE_GRID = 8;
/** A pass that streaming would compute more often than this is better stored. */
const MAX_REPEATS = 3;

/** A tile off the centre, where an image and its mirror image are far apart. */
function tileIn(domain: Rect, width: number, height: number): Rect {
  return {
    x: domain.x + ((domain.width - width) >> 2),
    y: domain.y + ((domain.height - height) >> 2),
    width,
    height,
  };
}

/** Along an axis that wraps, some tile reads both ends. */
function acrossWraps(edge: Edge, need: Rect, domain: Rect): Rect {
  const { image, border } = edge.input;
  if (border !== 'wrap') return need;
  const { x, y, width, height } = requested(edge, domain);
  return {
    ...need,
    ...((x < 0 || x + width > image.width) && { x: edge.x, width: image.width }),
    ...((y < 0 || y + height > image.height) && { y: edge.y, height: image.height }),
  };
}

/**
 * A temporary larger than `tileBytes` is streamed, unless the smallest tile of what follows already needs much
 * of it, or of its inputs. One within `storeBytes` is also stored if streaming would repeat too much work.
 */
function isWorthStreaming(pass: Node, tileBytes: number, storeBytes: number): boolean {
  const { image } = pass;
  const bytes = bytesOf(image, pass.need!);
  return (
    bytes > tileBytes &&
    bytesOf(image, pass.probe!) <= tileBytes / 4 &&
    (bytes > storeBytes || bytesOf(image, pass.sample!) * pass.repeats <= bytes * MAX_REPEATS) &&
    pass.reads.every(
      (edge) =>
        edge.input.region === 'all' ||
        bytesOf(edge.input.image, touchedBy(edge, pass.probe!)) <= tileBytes * 0.6,
    )
  );
}

/** Works out, backwards from the results, how much of each pass is needed, and which passes are streamed. */
export function assignRegions(passes: readonly Node[], tileBytes: number, storeBytes: number): void {
  for (const pass of passes.toReversed()) {
    const { kind } = pass.step!;
    const partial = !pass.kept && isLocal(pass);
    pass.need = partial ? alignLeft(pass.need!, pass.image) : boundsOf(pass.image);
    pass.streamed = partial && isWorthStreaming(pass, tileBytes, storeBytes);

    const domain = domainOf(pass);
    const { width, height } = domain;
    if (!pass.streamed) {
      pass.probe =
        kind === 'whole' ? domain : tileIn(domain, kind === 'scan' ? width : Math.min(ROW_PIXELS, width), 1);
      pass.sample = tileIn(domain, Math.ceil(width / SAMPLE_GRID), Math.ceil(height / SAMPLE_GRID));
      pass.repeats = (width * height) / (pass.sample.width * pass.sample.height);
    }
    for (const edge of pass.reads) {
      const { from } = edge;
      if (!from.step) continue;
      from.need = union(from.need, touchedBy(edge, domain));
      // What fits a tile whole is never streamed.
      if (bytesOf(from.image, boundsOf(from.image)) <= tileBytes) continue;
      from.probe = union(from.probe, acrossWraps(edge, touchedBy(edge, pass.probe!), domain));
      from.sample = union(from.sample, touchedBy(edge, pass.sample!));
      from.repeats = kind === 'reduce' ? from.repeats + pass.repeats : Math.max(from.repeats, pass.repeats);
    }
  }
}
