import { pixelBytes, type Format } from '../core/format.ts';
import type { Point, Rect } from '../core/rect.ts';
import type { Program } from './program.ts';
import { bandIndex, type Slot, type Surface } from './surface.ts';

/** One band as a kernel addresses it; see `View` in `shaders/lib/tile.wgsl`. */
export interface View {
  readonly slot: Slot;
  readonly base: number;
  readonly stride: number;
  readonly seam?: Point;
}

export interface Dispatch {
  readonly program: Program;
  /** In the coordinates of the program's first step. */
  readonly tile: Rect;
  readonly groups: readonly [number, number];
  readonly output: View | undefined;
  /** One for each of the program's reads. */
  readonly inputs: readonly View[];
  /** Every storage binding, in order. */
  readonly slots: Slot[];
  /** Roughly the taps that it takes. */
  readonly cost: number;
}

/** A dispatch, or the zeroing of the first `clear` bytes of one slot. */
export type Command = Dispatch | { readonly clear: number; readonly slots: Slot[] };

/** The band that holds row `row`, for a kernel whose origin is at (x, y) of the surface's image. */
export function viewOf(surface: Surface, format: Format, row: number, x: number, y: number): View {
  const { rect, stride, bandRows, bands } = surface;
  const band = bandIndex(surface, row);
  const base = (y - rect.y - band * bandRows) * stride + (x - rect.x) * pixelBytes(format);
  return { slot: bands[band], base, stride };
}
