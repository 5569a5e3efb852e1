import { signal, type Signal } from '@preact/signals';
import type { Point } from 'wgcv';
import { clamp } from '../../geometry.ts';
import { ARROWS } from '../../ui/index.ts';
import { action, cancelPress, type Press } from './tool-actions.ts';
import { cropping, tool } from './tool.ts';
import { actualSize, fit, layout, moveView, stageSize } from './viewport.ts';

/** In CSS pixels. */
const PAN_STEP = 60;
const CURSOR_STEP = 4;
const WHEEL_LINE = 30;
const MIDDLE_BUTTON = 1;

/** Where a tool would act, on the stage. */
export const cursor: Signal<Point | undefined> = signal();

const pointers = new Map<number, Point>();
let press: Press | undefined;

const stageOf = (event: Event): HTMLElement => event.currentTarget as HTMLElement;
const isPressKey = ({ key, target, currentTarget }: KeyboardEvent): boolean =>
  target === currentTarget && (key === ' ' || key === 'Enter');
const middle = (): Point => ({ x: stageSize.value.width / 2, y: stageSize.value.height / 2 });
const fromMiddle = ({ x, y }: Point): Point => ({ x: x - middle().x, y: y - middle().y });
/** Without a pointer, the tool waits in the middle. */
export const toolPlace = (): Point => cursor.value ?? middle();

function placeOf(event: MouseEvent): Point {
  const { x, y } = stageOf(event).getBoundingClientRect();
  return { x: event.clientX - x, y: event.clientY - y };
}

/** Where the fingers are, and how far apart. A mouse is one finger. */
function grasp(): Point & { spread: number } {
  const [first, second = first] = pointers.values();
  const spread = Math.hypot(first.x - second.x, first.y - second.y) || 1;
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread };
}

function moveCursor(to: Point): void {
  cursor.value = to;
  // Esc or undo may have taken the tool away in the middle of a press.
  if (action.value) press?.move?.(to);
}

function release(isCancelled: boolean): void {
  if (press && (isCancelled || !action.value)) cancelPress();
  else press?.end();
  press = undefined;
}

function lift({ pointerId, type }: PointerEvent): void {
  if (pointers.delete(pointerId)) release(type === 'pointercancel');
}

/** The stage's event handlers. One pointer works the tool, if there is one; otherwise they zoom and pan. */
export const gestures = {
  onPointerDown(event: PointerEvent): void {
    if (event.button > MIDDLE_BUTTON || cropping.value) return;
    stageOf(event).setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    // A second finger shows that the first was the start of a pinch.
    release(true);
    if (pointers.size === 1 && event.button === 0) press = action.value?.press(placeOf(event));
  },
  onPointerMove(event: PointerEvent): void {
    if (action.value) moveCursor(placeOf(event));
    if (!pointers.has(event.pointerId)) return;
    const before = grasp();
    pointers.set(event.pointerId, placeOf(event));
    const after = grasp();
    if (!press)
      moveView(after.spread / before.spread, fromMiddle(before), {
        x: after.x - before.x,
        y: after.y - before.y,
      });
  },
  onPointerUp: lift,
  onPointerCancel: lift,
  onPointerLeave: (): void => void (cursor.value = undefined),
  onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
    // A pinch on a trackpad arrives as small turns of the wheel, with Ctrl.
    if (!press) moveView(2 ** (-pixels / (event.ctrlKey ? 100 : 400)), fromMiddle(placeOf(event)));
  },
  onDblClick(event: MouseEvent): void {
    if (tool.value) return;
    if (layout.value?.zoom === layout.value?.fitZoom) actualSize(fromMiddle(placeOf(event)));
    else fit();
  },
  onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (event.defaultPrevented || event.altKey || event.metaKey || !(arrow || isPressKey(event))) return;
    event.preventDefault();
    const { x, y } = toolPlace();
    const strides = event.shiftKey ? 10 : 1;
    if (!arrow) {
      if (!event.repeat) press ??= action.value?.press({ x, y });
    } else if (action.value) {
      const { width, height } = stageSize.value;
      const step = strides * CURSOR_STEP;
      moveCursor({ x: clamp(x + arrow.x * step, 0, width), y: clamp(y + arrow.y * step, 0, height) });
    } else {
      moveView(1, undefined, { x: -arrow.x * strides * PAN_STEP, y: -arrow.y * strides * PAN_STEP });
    }
  },
  onKeyUp(event: KeyboardEvent): void {
    if (isPressKey(event)) release(false);
  },
  onBlur(): void {
    if (pointers.size === 0) release(false);
  },
};
