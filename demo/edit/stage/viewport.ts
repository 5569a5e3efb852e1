import { batch, computed, signal } from '@preact/signals';
import type { Point, Rect, Size } from 'wgcv';
import { clamp } from '../../geometry.ts';
import { photo, photoId } from '../../app/library.ts';
import { framingOnly, UNEDITED, type Edit } from '../model/edit.ts';
import { cropIn, frameToPhoto, scaled, steppedScale, wholeFrame } from '../model/framing.ts';
import { edit } from '../model/history.ts';
import { cropping } from './tool.ts';

const MAX_ZOOM = 16;
/** Around a fitted photo, in CSS pixels. It leaves room for the crop's grips. */
const MARGIN = 16;
const MIDDLE = { x: 0.5, y: 0.5 };

/** In CSS pixels. */
export const stageSize = signal<Size>({ width: 0, height: 0 });
export const showingOriginal = signal(false);
/** Screen pixels for each of the photo's; undefined fits the photo to the stage. */
const chosenZoom = signal<number>();
/** What lies at the middle of the stage, in shares of the picture. */
const focus = signal<Point>(MIDDLE);

/** The edit as the stage shows it. */
export const shownEdit = computed((): Edit => (showingOriginal.value ? framingOnly(edit.value) : edit.value));
const shownCrop = computed(() => (cropping.value ? UNEDITED : edit.value).crop);

export interface Layout {
  readonly zoom: number;
  readonly fitZoom: number;
  /** What to compute at. The browser makes up the difference from `zoom`, which is none when the photo is fitted. */
  readonly scale: number;
  /** The crop in the whole frame at that scale, and the part of the crop that is on the stage. */
  readonly size: Rect;
  readonly visible: Rect;
  /** Where that part goes, in CSS pixels. */
  readonly box: Rect;
}

export const layout = computed((): Layout | undefined => {
  const stage = stageSize.value;
  if (!photo.value || stage.width <= 2 * MARGIN || stage.height <= 2 * MARGIN) return undefined;
  const whole = wholeFrame(photo.value.image, edit.value);
  const frame = cropIn(whole, shownCrop.value);
  const room = Math.min((stage.width - 2 * MARGIN) / frame.width, (stage.height - 2 * MARGIN) / frame.height);
  const fitZoom = Math.min(room, 1) * devicePixelRatio;
  const zoom = (cropping.value ? undefined : chosenZoom.value) ?? fitZoom;
  const scale = zoom === fitZoom ? Math.min(zoom, 1) : steppedScale(zoom);
  const size = cropIn(scaled(whole, scale), shownCrop.value);
  const cssPixels = zoom / scale / devicePixelRatio;
  const [across, down] = (['width', 'height'] as const).map((side, axis) => {
    const length = Math.min(size[side], Math.ceil(stage[side] / cssPixels));
    const middle = (axis ? focus.value.y : focus.value.x) * size[side];
    const start = clamp(Math.round(middle - length / 2), 0, size[side] - length);
    // An offset of half a screen pixel would blur the canvas.
    const offset = Math.round(((stage[side] - length * cssPixels) / 2) * devicePixelRatio) / devicePixelRatio;
    return { start, length, offset };
  });
  return {
    zoom,
    fitZoom,
    scale,
    size,
    visible: { x: across.start, y: down.start, width: across.length, height: down.length },
    box: {
      x: across.offset,
      y: down.offset,
      width: across.length * cssPixels,
      height: down.length * cssPixels,
    },
  };
});

/** From the photo's pixels to the stage's CSS pixels. */
export const photoToStage = computed((): DOMMatrix => {
  if (!layout.value) return new DOMMatrix();
  const [{ scale, size, visible, box }, { image }] = [layout.value, photo.value!];
  return new DOMMatrix()
    .translateSelf(box.x, box.y)
    .scaleSelf(box.width / visible.width)
    .translateSelf(-size.x - visible.x, -size.y - visible.y)
    .multiplySelf(frameToPhoto(image, edit.value, scaled(wholeFrame(image, edit.value), scale)).inverse());
});

export function fit(): void {
  batch(() => {
    chosenZoom.value = undefined;
    focus.value = MIDDLE;
  });
}

/** Zooms by `factor` about a point, measured from the middle of the stage, then moves the photo. In CSS pixels. */
export function moveView(factor: number, about: Point = { x: 0, y: 0 }, by: Point = { x: 0, y: 0 }): void {
  if (!layout.value || cropping.value) return;
  const { zoom, fitZoom, size, visible, box } = layout.value;
  const smallest = Math.min(fitZoom, 1);
  const next = clamp(zoom * factor, smallest, MAX_ZOOM);
  if (next === fitZoom) return fit();
  const growth = next / zoom;
  const along = (axis: 'x' | 'y', side: 'width' | 'height'): number => {
    const half = visible[side] / size[side] / 2;
    const extent = box[side] / (2 * half);
    return (
      clamp(focus.value[axis], half, 1 - half) + (about[axis] - (about[axis] + by[axis]) / growth) / extent
    );
  };
  batch(() => {
    focus.value = { x: along('x', 'width'), y: along('y', 'height') };
    // Rounding must not leave 100% a hair short, which would resample.
    chosenZoom.value = Math.abs(next - 1) < 1e-9 ? 1 : next;
  });
}

export function actualSize(about?: Point): void {
  if (layout.value) moveView(1 / layout.value.zoom, about);
}

export const zoomIn = (): void => moveView(Math.SQRT2);
export const zoomOut = (): void => moveView(Math.SQRT1_2);
export const toggleOriginal = (): void => void (showingOriginal.value = !showingOriginal.value);

photoId.subscribe(() => {
  showingOriginal.value = false;
  fit();
});

// A change made over the original would seem to do nothing.
edit.subscribe(() => (showingOriginal.value = false));
