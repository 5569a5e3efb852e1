import type { Point, Size } from 'wgcv';
import { clamp, distance } from '../geometry.ts';

/** Clockwise from the top left, as fractions of the photo's sides, so that they fit a copy of any size. */
export type Corners = readonly Point[];

export const CORNER_NAMES = ['Top left', 'Top right', 'Bottom right', 'Bottom left'] as const;

/** A corner nearer than this to the line through its neighbours spans no usable page. */
const LEAST_BULGE = 0.01;

export function insetCorners(margin: number): Corners {
  const far = 1 - margin;
  return [
    { x: margin, y: margin },
    { x: far, y: margin },
    { x: far, y: far },
    { x: margin, y: far },
  ];
}

/** In wgcv's coordinates, where a pixel's centre is whole and the image's edge is half a pixel further out. */
export function inPixels(corners: Corners, { width, height }: Size): Point[] {
  return corners.map(({ x, y }) => ({ x: x * width - 0.5, y: y * height - 0.5 }));
}

export function withinPhoto({ x, y }: Point): Point {
  return { x: clamp(x, 0, 1), y: clamp(y, 0, 1) };
}

export function inShares(points: readonly Point[], { width, height }: Size): Corners {
  return points.map(({ x, y }) => withinPhoto({ x: (x + 0.5) / width, y: (y + 0.5) / height }));
}

/** Starting from another corner turns the page clockwise, at no cost. */
export function turned(corners: Corners, quarterTurns: number): Corners {
  return corners.map((_, index) => corners[(index + 4 - quarterTurns) % 4]);
}

/** What to do about corners that outline no page, or undefined if they outline one. */
export function hintFor(corners: Corners): string | undefined {
  const bulges = corners.map((corner, index) => {
    const [before, after] = [corners[(index + 3) % 4], corners[(index + 1) % 4]];
    const area = (corner.x - before.x) * (after.y - before.y) - (corner.y - before.y) * (after.x - before.x);
    return area / distance(before, after) || 0;
  });
  if (bulges.every((bulge) => bulge >= LEAST_BULGE)) return undefined;
  return bulges.filter((bulge) => bulge <= -LEAST_BULGE).length > 1
    ? 'The corners are crossed. Drag each one back to its own corner of the page.'
    : 'Spread the corners out, one on each corner of the page.';
}
