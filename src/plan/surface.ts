import { WgcvError } from '../core/errors.ts';
import { pixelBytes, roundUp, type Format } from '../core/format.ts';
import type { Rect } from '../core/rect.ts';
import type { DataArray } from '../core/step.ts';

/** Rows are padded to the longest run, so that no thread's words reach into the next row. */
export const ROW_PIXELS = 16;

/** Memory that holds pixels already. The planner knows only its size. */
export interface Resident {
  readonly kind: 'resident';
  readonly bytes: number;
}

/** Memory that a plan asks for. `Plan.bufferOf` says which buffer that will be. */
export interface Request {
  readonly kind: 'request';
  readonly bytes: number;
  readonly index: number;
  /** It outlives the plan. */
  readonly kept: boolean;
}

/** A host array, which a kernel reads. */
export interface Table {
  readonly kind: 'table';
  readonly bytes: number;
  readonly data: DataArray;
}

/** Whatever a command may bind. */
export type Memory = Resident | Request | Table;

/** Where a rectangle of an image is stored: in bands of whole rows, each small enough to bind. */
export interface Surface<Band = Memory> {
  readonly rect: Rect;
  readonly stride: number;
  readonly bandRows: number;
  readonly bands: readonly Band[];
}

export function strideOf(format: Format, width: number, alignment = 16): number {
  return roundUp(roundUp(width, ROW_PIXELS) * pixelBytes(format), alignment);
}

export function bytesOf(format: Format, rect: Rect): number {
  return strideOf(format, rect.width) * rect.height;
}

export function layOut<Band>(
  format: Format,
  rect: Rect,
  bindingBytes: number,
  allocate: (bytes: number) => Band,
  rowAlignment?: number,
): Surface<Band> {
  const stride = strideOf(format, rect.width, rowAlignment);
  const bandRows = Math.min(rect.height, Math.floor(bindingBytes / stride));
  if (bandRows < 1) {
    throw new WgcvError(
      'limit',
      `a row of ${rect.width} pixels is over the ${bindingBytes} bytes of one binding`,
    );
  }
  const bands: Band[] = [];
  for (let y = 0; y < rect.height; y += bandRows) {
    bands.push(allocate(Math.min(bandRows, rect.height - y) * stride));
  }
  return { rect, stride, bandRows, bands };
}

export function bandIndex({ rect, bandRows }: Surface<unknown>, y: number): number {
  return Math.floor((y - rect.y) / bandRows);
}

export function bandRect({ rect, bandRows }: Surface<unknown>, index: number): Rect {
  const top = index * bandRows;
  return { x: rect.x, y: rect.y + top, width: rect.width, height: Math.min(bandRows, rect.height - top) };
}

/** Rows that lie together in one band. */
export interface Piece<Band> {
  readonly band: Band;
  /** Of its first row in the band, in bytes. */
  readonly offset: number;
  readonly y: number;
  readonly rows: number;
}

/** The surface's rows from `top` on, all of them by default, cut where its bands end. */
export function piecesOf<Band>(
  surface: Surface<Band>,
  top: number = surface.rect.y,
  rows: number = surface.rect.height,
): Piece<Band>[] {
  const pieces: Piece<Band>[] = [];
  for (let y = top; y < top + rows; y += pieces.at(-1)!.rows) {
    const index = bandIndex(surface, y);
    const band = bandRect(surface, index);
    const end = Math.min(top + rows, band.y + band.height);
    pieces.push({ band: surface.bands[index], offset: (y - band.y) * surface.stride, y, rows: end - y });
  }
  return pieces;
}

/** Buffers come in few sizes, so that images of changing size reuse them. */
export function sizeClass(bytes: number, largest: number): number {
  const power = 2 * (0x80000000 >>> Math.clz32(Math.max(bytes, 256) - 1));
  return Math.max(bytes, Math.min(largest, power <= 2 ** 16 ? power : roundUp(bytes, power / 16)));
}
