import { areaOf, contains, union, type Rect } from '../core/rect.ts';

/**
 * A few rectangles that together hold all that is asked of an image. They stay apart where they lie far apart,
 * as a tile and its mirror image do, since one rectangle round both would be most of the image.
 */
export type Cover = readonly Rect[];

const MAX_RECTS = 6;
/** A further dispatch costs about as much as this many pixels. */
const DISPATCH_PIXELS = 2048;

export function include(cover: Cover | undefined, rect: Rect): Cover {
  if (!cover) return [rect];
  if (cover.some((each) => contains(each, rect))) return cover;
  const wastes = cover.map((each) => areaOf(union(each, rect)) - areaOf(each) - areaOf(rect));
  const least = Math.min(...wastes);
  if (least > DISPATCH_PIXELS && cover.length < MAX_RECTS) return [...cover, rect];
  const nearest = wastes.indexOf(least);
  return cover.with(nearest, union(cover[nearest], rect));
}

export const coveredArea = (cover: Cover): number => cover.reduce((sum, rect) => sum + areaOf(rect), 0);
