import { pixelBytes, type Format } from '../core/format.ts';
import type { Arguments, View } from '../wgsl/uniforms.ts';
import { bandIndex, type Memory, type Surface } from './surface.ts';

/** The taps in one dispatch or submit: a fraction of a second on a slow GPU. */
export const MAX_COST: number = 2 ** 31;

/** Runs a program on one tile. */
export interface Dispatch extends Arguments {
  readonly kind: 'dispatch';
  readonly groups: readonly [number, number];
  /** Every storage binding, in order: outputs, scratch, inputs, tables. */
  readonly bindings: readonly Memory[];
  /** Where in one of those the GPU finds the grid, if only it knows. `groups` is then the most that the grid can be. */
  readonly indirect?: { readonly memory: Memory; readonly offset: number };
  /** Roughly the taps that it takes. */
  readonly cost: number;
}

/** Zeroes the start of a buffer. */
export interface Clear {
  readonly kind: 'clear';
  readonly memory: Memory;
  readonly bytes: number;
}

export type Command = Dispatch | Clear;

/** A view with the memory that it is a view of: one band, or all of them. */
export interface BoundView extends View {
  readonly bands: readonly Memory[];
}

/** The band that holds row `row`, for a kernel whose origin is at (x, y) of the surface's image. */
export function viewOf(surface: Surface, format: Format, row: number, x: number, y: number): BoundView {
  const { rect, stride, bandRows, bands } = surface;
  const band = bandIndex(surface, row);
  const base = (y - rect.y - band * bandRows) * stride + (x - rect.x) * pixelBytes(format);
  return { bands: bands.length > 1 ? [bands[band]] : bands, base, stride };
}

/** The same for all the surface's bands, in `count` bindings. */
export function spreadViewOf(
  surface: Surface,
  format: Format,
  count: number,
  x: number,
  y: number,
): BoundView {
  const { rect, stride, bandRows } = surface;
  const bands = Array.from({ length: count }, (_, index) => surface.bands[index] ?? surface.bands[0]);
  return { ...viewOf(surface, format, rect.y, x, y), bands, bandBytes: bandRows * stride };
}
