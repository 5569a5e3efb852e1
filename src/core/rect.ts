import type { Shape } from './format.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rect extends Point, Size {}

/** All of an image. A volume's slices lie one below another. */
export function boundsOf({ width, height, slices }: Shape): Rect {
  return { x: 0, y: 0, width, height: height * slices };
}

export function shift(rect: Rect, x: number, y: number): Rect {
  return x === 0 && y === 0 ? rect : { x: rect.x + x, y: rect.y + y, width: rect.width, height: rect.height };
}

export function grow(rect: Rect, left: number, top: number, right = left, bottom = top): Rect {
  return {
    x: rect.x - left,
    y: rect.y - top,
    width: rect.width + left + right,
    height: rect.height + top + bottom,
  };
}

export function union(a: Rect | undefined, b: Rect): Rect {
  if (!a) return b;
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

/** Undefined where they do not overlap. */
export function intersection(a: Rect, b: Rect): Rect | undefined {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function contains(outer: Rect, { x, y, width, height }: Rect): boolean {
  return (
    x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height
  );
}

export const areaOf = ({ width, height }: Rect): number => width * height;

/** The region of an input that is this many times the result's size, and is read between its pixels. */
export function scaledRegion(across: number, down: number): (rect: Rect) => Rect {
  return ({ x, y, width, height }) => ({
    x: Math.floor(x * across) - 2,
    y: Math.floor(y * down) - 2,
    width: Math.ceil(width * across) + 5,
    height: Math.ceil(height * down) + 5,
  });
}
