import type { Point, Rect, Size } from 'wgcv';
import { clamp } from '../../geometry.ts';
import type { Edit } from './edit.ts';

/** The least side of a crop, as a share of the photo's. */
const SMALLEST_CROP = 0.02;

export function scaled({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** At least `scale`, and at most 1. It goes in steps, so that nearby scales share a copy of the photo. */
export const steppedScale = (scale: number): number =>
  Math.min(1, 2 ** (Math.ceil(2 * Math.log2(scale)) / 2));

/** As `transformPoint`, but gives plain data. */
export function moved({ x, y }: Point, { a, b, c, d, e, f }: DOMMatrix): Point {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/** By how much a matrix makes things longer. */
export const stretchOf = ({ a, b }: DOMMatrix): number => Math.hypot(a, b);

/** The largest upright rectangle of the photo's shape that has no empty corner once the photo is turned. */
export function wholeFrame(photo: Size, { quarterTurns, straighten }: Edit): Size {
  const [width, height] = quarterTurns % 2 ? [photo.height, photo.width] : [photo.width, photo.height];
  const angle = (Math.abs(straighten) * Math.PI) / 180;
  return scaled(
    { width, height },
    1 / (Math.cos(angle) + Math.sin(angle) * Math.max(width / height, height / width)),
  );
}

/** Takes a point of the whole frame, drawn at `size`, to its place in the photo. Both are as on a canvas. */
export function frameToPhoto(photo: Size, edit: Edit, size: Size): DOMMatrix {
  const whole = wholeFrame(photo, edit);
  // Undoing a pincushion draws the corners in, and this zooms past the gaps.
  const zoom = 1 + Math.max(edit.distortion, 0);
  return new DOMMatrix()
    .translateSelf(photo.width / 2, photo.height / 2)
    .rotateSelf(-90 * edit.quarterTurns - edit.straighten)
    .scaleSelf(whole.width / size.width / zoom, whole.height / size.height / zoom)
    .translateSelf(-size.width / 2, -size.height / 2);
}

/** Where `lensCorrect` takes a point from. */
export function beforeLens(point: Point, { width, height }: Size, { distortion }: Edit): Point {
  const [x, y] = [point.x - width / 2, point.y - height / 2];
  const stretch = 1 + (distortion * 4 * (x * x + y * y)) / (width * width + height * height);
  return { x: width / 2 + x * stretch, y: height / 2 + y * stretch };
}

/** The crop in whole pixels of a frame, so that none is resampled. */
export function cropIn(frame: Size, crop: Rect): Rect {
  const span = (start: number, length: number, side: number): [number, number] => {
    const pixels = Math.max(1, Math.round(length * side));
    return [clamp(Math.round(start * side), 0, side - pixels), pixels];
  };
  const [x, width] = span(crop.x, crop.width, frame.width);
  const [y, height] = span(crop.y, crop.height, frame.height);
  return { x, y, width, height };
}

/** Turns the photo, and the crop with it. */
export function turned({ quarterTurns, crop, aspect }: Edit, clockwise: boolean): Partial<Edit> {
  const { x, y, width, height } = crop;
  const corner = clockwise ? { x: 1 - y - height, y: x } : { x: y, y: 1 - x - width };
  return {
    quarterTurns: (quarterTurns + (clockwise ? 1 : 3)) % 4,
    crop: { ...corner, width: height, height: width },
    aspect: aspect.split(':').toReversed().join(':'),
  };
}

/** The crop's width over its height, both in shares, that the edit's aspect asks for. */
export function lockedRatio(photo: Size, edit: Edit): number | undefined {
  if (edit.aspect === 'Free') return undefined;
  if (edit.aspect === 'Original') return 1;
  const [across, down] = edit.aspect.split(':').map(Number);
  const { width, height } = wholeFrame(photo, edit);
  return across / down / (width / height);
}

export function movedCrop(crop: Rect, by: Point): Rect {
  return { ...crop, x: clamp(crop.x + by.x, 0, 1 - crop.width), y: clamp(crop.y + by.y, 0, 1 - crop.height) };
}

/** The largest crop of a ratio, as near to the middle of `crop` as it fits. */
export function largestCrop(crop: Rect, ratio: number): Rect {
  const [width, height] = [Math.min(1, ratio), Math.min(1, 1 / ratio)];
  const toMiddle = { x: (crop.width - width) / 2, y: (crop.height - height) / 2 };
  return movedCrop({ ...crop, width, height }, toMiddle);
}

/**
 * Moves the sides that a grip holds: -1 is the left or top, 1 the right or bottom, and 0 neither.
 * The opposite side, or else the middle, stays in place.
 */
export function resizedCrop(crop: Rect, grip: Point, by: Point, ratio?: number): Rect {
  const axis = (start: number, length: number, side: number, move: number) => {
    const pivot = (1 - side) / 2;
    const anchor = start + pivot * length;
    const room = side === 0 ? 2 * Math.min(anchor, 1 - anchor) : side > 0 ? 1 - anchor : anchor;
    const wanted = clamp(length + side * move, SMALLEST_CROP, room);
    return { room, wanted, startFor: (size: number): number => anchor - pivot * size };
  };
  const across = axis(crop.x, crop.width, grip.x, by.x);
  const down = axis(crop.y, crop.height, grip.y, by.y);
  let [width, height] = [across.wanted, down.wanted];
  if (ratio) {
    const widthLeads = Math.abs(grip.x * by.x) >= Math.abs(grip.y * by.y * ratio);
    width = Math.min(widthLeads ? width : height * ratio, across.room, down.room * ratio);
    height = width / ratio;
  }
  return { x: across.startFor(width), y: down.startFor(height), width, height };
}
