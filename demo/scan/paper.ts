import { pageSize, type Size } from 'wgcv';
import { inPixels, type Corners } from './corners.ts';

/** The short and the long side, in millimetres. */
export const PAPERS = {
  'As measured': undefined,
  A3: [297, 420],
  A4: [210, 297],
  A5: [148, 210],
  'US Letter': [215.9, 279.4],
  'US Legal': [215.9, 355.6],
  'ID card': [53.98, 85.6],
} as const;

export type Paper = keyof typeof PAPERS;

const MM_PER_INCH = 25.4;

/** The flat page's size, in its true proportions or else exactly those of the paper. */
export function flatSize(corners: Corners, photo: Size, paper: Paper): Size {
  const { width, height } = pageSize(inPixels(corners, photo), photo);
  const sides = PAPERS[paper];
  if (!sides) return { width, height };
  const short = Math.max(1, Math.round((Math.max(width, height) * sides[0]) / sides[1]));
  return width > height ? { width, height: short } : { width: short, height };
}

/** The resolution at which a page prints at its paper's size. */
export function dpiOf({ width, height }: Size, paper: Paper): number | undefined {
  const sides = PAPERS[paper];
  return sides && (Math.max(width, height) * MM_PER_INCH) / sides[1];
}
