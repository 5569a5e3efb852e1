import { foldRange, type Border } from '../core/border.ts';
import { pixelsToFill, type Format } from '../core/format.ts';
import { boundsOf, contains, intersection, shift, union, type Rect } from '../core/rect.ts';
import type { MapStep } from '../core/step.ts';
import { coversInput, isLocal, type Pass, type Read } from './fuse.ts';
import { ROW_PIXELS } from './surface.ts';

// The third phase: backwards from the results, how much of each pass is needed.

export interface Region {
  /** The rectangle of the pass's values that later passes read. */
  readonly need: Rect;
  /** The rectangle that its tiles cover. A patch outside `need` has none. */
  readonly domain: Rect | undefined;
}

/** What a read asks for when its pass computes `tile`, before the border applies. */
export function requested({ edge: { input }, member, bands }: Read, tile: Rect): Rect {
  if (input.region === 'all' || bands > 1) return boundsOf(input.image);
  const rect = shift(tile, member.x, member.y);
  return input.region?.(rect) ?? rect;
}

/** The part of `bounds` that reading `rect` through a border touches. Never empty. */
function fold(rect: Rect, bounds: Rect, border?: Border): Rect {
  if (contains(bounds, rect)) return rect;
  const { x, y, width, height } = shift(rect, -bounds.x, -bounds.y);
  const [left, right] = foldRange(x, x + width - 1, bounds.width, border);
  const [top, bottom] = foldRange(y, y + height - 1, bounds.height, border);
  return { x: left + bounds.x, y: top + bounds.y, width: right - left + 1, height: bottom - top + 1 };
}

/** The pixels of the read's value that computing `tile` touches. */
export function touchedBy(read: Read, tile: Rect): Rect {
  const { input, x, y } = read.edge;
  return shift(fold(requested(read, tile), boundsOf(input.image), input.border), x, y);
}

/** The same, within what is computed of that value: a tile that reads nothing may name any pixel. */
export function neededBy(read: Read, tile: Rect, regions: readonly Region[]): Rect {
  const rect = touchedBy(read, tile);
  return read.producer ? fold(rect, regions[read.producer.index].need) : rect;
}

/** Moves a rectangle's left edge out to a multiple of `pixels`. */
function widenLeft(rect: Rect, pixels: number): Rect {
  const extra = rect.x % pixels;
  return extra ? { ...rect, x: rect.x - extra, width: rect.width + extra } : rect;
}

/** Starts a temporary where its image's rows would have a 16-byte boundary, so that wide loads stay aligned. */
export function alignLeft(rect: Rect, format: Format): Rect {
  return widenLeft(rect, pixelsToFill(16, format));
}

export function isKept({ node }: Pass): boolean {
  return node.values.some(({ kept }) => kept);
}

function domainOf({ node, updates }: Pass, need: Rect): Rect | undefined {
  if (coversInput(node.step)) return boundsOf(node.edges[0].input.image);
  if (!updates) return need;
  // Runs must fall on the same words as when the base was written.
  const changed = intersection((node.step as MapStep).patches!.rect, need);
  return changed && widenLeft(changed, ROW_PIXELS);
}

const ONE_PIXEL: Rect = { x: 0, y: 0, width: 1, height: 1 };

export function findRegions(passes: readonly Pass[]): Region[] {
  const regions: Region[] = Array(passes.length);
  const asked: (Rect | undefined)[] = Array(passes.length);
  const isPatched: boolean[] = [];
  for (let index = passes.length - 1; index >= 0; index--) {
    const pass = passes[index];
    const { image } = pass.node.values[0];
    const rect = asked[index] ?? ONE_PIXEL;
    const isPartial = isLocal(pass.node) && !isKept(pass);
    const aligned = pass.updates || isPatched[index] ? widenLeft(rect, ROW_PIXELS) : alignLeft(rect, image);
    const need = isPartial ? aligned : boundsOf(image);
    const domain = domainOf(pass, need);
    regions[index] = { need, domain };
    if (pass.updates) isPatched[pass.updates.producer!.index] = true;
    for (const read of pass.reads) {
      const touched = read === pass.updates ? need : domain && touchedBy(read, domain);
      if (read.producer && touched) asked[read.producer.index] = union(asked[read.producer.index], touched);
    }
  }
  return regions;
}
