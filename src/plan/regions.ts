import { foldRange } from '../core/border.ts';
import { pixelsToFill, type Format } from '../core/format.ts';
import { boundsOf, shift, union, type Rect } from '../core/rect.ts';
import type { Edge, Node } from './graph.ts';
import { bytesOf, ROW_PIXELS } from './surface.ts';

/** What an edge asks for when its pass computes `tile`, before the border applies. */
export function requested({ input, reader }: Edge, tile: Rect): Rect {
  const rect = shift(tile, reader.x, reader.y);
  return input.region === 'all' ? boundsOf(input.image) : (input.region?.(rect) ?? rect);
}

/** The pixels of the edge's node that computing `tile` reads. Never empty. */
export function neededBy(edge: Edge, tile: Rect): Rect {
  const { image, border } = edge.input;
  const { x, y, width, height } = requested(edge, tile);
  const [left, right] = foldRange(x, x + width - 1, image.width, border);
  const [top, bottom] = foldRange(y, y + height - 1, image.height * image.slices, border);
  return { x: left + edge.x, y: top + edge.y, width: right - left + 1, height: bottom - top + 1 };
}

/** Starts a temporary where its image's rows would have a 16-byte boundary, so that wide loads stay aligned. */
export function alignLeft(rect: Rect, format: Format): Rect {
  const extra = rect.x % pixelsToFill(16, format);
  return extra ? { ...rect, x: rect.x - extra, width: rect.width + extra } : rect;
}

/** The rectangle that a pass's tiles cover. */
export function domainOf(pass: Node): Rect {
  return pass.step!.kind === 'reduce' ? boundsOf(pass.edges[0].input.image) : pass.need!;
}

/**
 * Works out, backwards from the results, how much of each pass is needed. A temporary larger than
 * `tileBytes` is streamed, unless the smallest tile of what follows already needs much of it, or of its inputs.
 */
export function assignRegions(passes: readonly Node[], tileBytes: number): void {
  for (let index = passes.length - 1; index >= 0; index--) {
    const pass = passes[index];
    const { image, step, kept } = pass;
    const partial = !kept && (step!.kind === 'map' || step!.kind === 'window');
    pass.need = partial ? alignLeft(pass.need!, image) : boundsOf(image);
    pass.streamed =
      partial &&
      bytesOf(image, pass.need) > tileBytes &&
      bytesOf(image, pass.probe!) <= tileBytes / 4 &&
      !pass.readers.some(({ input }) => input.border === 'wrap') &&
      pass.reads.every(
        (edge) =>
          edge.input.region === 'all' ||
          bytesOf(edge.input.image, neededBy(edge, pass.probe!)) <= tileBytes / 2,
      );

    const domain = domainOf(pass);
    const width = Math.min(ROW_PIXELS, domain.width);
    const centre = {
      x: domain.x + ((domain.width - width) >> 1),
      y: domain.y + (domain.height >> 1),
      width,
      height: 1,
    };
    const probe = pass.streamed ? pass.probe! : step!.kind === 'whole' ? domain : centre;
    for (const edge of pass.reads) {
      if (!edge.from.step) continue;
      edge.from.need = union(edge.from.need, neededBy(edge, domain));
      edge.from.probe = union(edge.from.probe, neededBy(edge, probe));
    }
  }
}
