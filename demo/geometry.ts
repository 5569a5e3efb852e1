import type { Point } from 'wgcv';

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The direction from one point to another, in degrees clockwise from the x axis. */
export const headingOf = (from: Point, to: Point): number =>
  (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
