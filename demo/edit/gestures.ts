import type { Point } from 'wgcv';
import { actualSize, cropping, fit, layout, moveView } from './viewport.ts';

export const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** In CSS pixels. */
const PAN_STEP = 60;
const WHEEL_LINE = 30;

const pointers = new Map<number, Point>();

const stageOf = (event: Event): HTMLElement => event.currentTarget as HTMLElement;

function fromMiddle(event: MouseEvent): Point {
  const { x, y, width, height } = stageOf(event).getBoundingClientRect();
  return { x: event.clientX - x - width / 2, y: event.clientY - y - height / 2 };
}

/** Where the fingers are, and how far apart. A mouse is one finger. */
function grasp(): Point & { spread: number } {
  const [first, second = first] = pointers.values();
  const spread = Math.hypot(first.x - second.x, first.y - second.y) || 1;
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread };
}

/** The stage's event handlers, which zoom and pan. */
export const gestures = {
  onPointerDown(event: PointerEvent): void {
    if (event.button !== 0 || cropping.value) return;
    stageOf(event).setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, fromMiddle(event));
  },
  onPointerMove(event: PointerEvent): void {
    if (!pointers.has(event.pointerId)) return;
    const before = grasp();
    pointers.set(event.pointerId, fromMiddle(event));
    const after = grasp();
    moveView(after.spread / before.spread, before, { x: after.x - before.x, y: after.y - before.y });
  },
  onPointerUp: (event: PointerEvent): void => void pointers.delete(event.pointerId),
  onPointerCancel: (event: PointerEvent): void => void pointers.delete(event.pointerId),
  onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
    // A pinch on a trackpad arrives as small turns of the wheel, with Ctrl.
    moveView(2 ** (-pixels / (event.ctrlKey ? 100 : 400)), fromMiddle(event));
  },
  onDblClick(event: MouseEvent): void {
    if (cropping.value) return;
    if (layout.value?.zoom === layout.value?.fitZoom) actualSize(fromMiddle(event));
    else fit();
  },
  onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    moveView(1, undefined, { x: -arrow.x * PAN_STEP, y: -arrow.y * PAN_STEP });
  },
};
