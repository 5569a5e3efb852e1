import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Point } from 'wgcv';
import { CORNER_NAMES } from './corners.ts';
import { dragging, moveCorner, settings } from './state.ts';

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const FINE_STEP = 0.002;
const COARSE_STEP = 0.02;

/** Tells a screen reader where the arrow keys have put a corner. */
const spoken = signal('');
const percent = (fraction: number): string => `${(fraction * 100).toFixed(1)}%`;

function Handle({ index, corner }: { readonly index: number; readonly corner: Point }): JSX.Element {
  const handle = useRef<HTMLButtonElement>(null);
  /** From the pointer to the corner, so that a finger can hold the handle without hiding the corner. */
  const grip = useRef<Point>({ x: 0, y: 0 });

  function onPhoto({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = handle.current!.parentElement!.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / height };
  }

  function grab(event: PointerEvent): void {
    if (event.button !== 0) return;
    const { x, y } = onPhoto(event);
    grip.current = { x: corner.x - x, y: corner.y - y };
    handle.current!.setPointerCapture(event.pointerId);
  }

  function drag(event: PointerEvent): void {
    if (!handle.current!.hasPointerCapture(event.pointerId)) return;
    const { x, y } = onPhoto(event);
    dragging.value = true;
    moveCorner(index, { x: x + grip.current.x, y: y + grip.current.y });
  }

  function nudge(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    const step = event.shiftKey ? COARSE_STEP : FINE_STEP;
    moveCorner(index, { x: corner.x + step * arrow.x, y: corner.y + step * arrow.y });
  }

  return (
    <button
      ref={handle}
      type="button"
      class="scan-handle"
      style={{ left: `${corner.x * 100}%`, top: `${corner.y * 100}%` }}
      aria-label={`${CORNER_NAMES[index]} corner`}
      aria-describedby="scan-help"
      onPointerDown={grab}
      onPointerMove={drag}
      onLostPointerCapture={() => (dragging.value = false)}
      onKeyDown={nudge}
      onKeyUp={({ key }) =>
        ARROWS[key] && (spoken.value = `${percent(corner.x)} across, ${percent(corner.y)} down`)
      }
    />
  );
}

/** The page's outline, with a handle on each corner. It fills its parent, which is the photo's box. */
export function CornerHandles(): JSX.Element {
  const { corners } = settings.value;
  const outline = `M${corners.map(({ x, y }) => `${x} ${y}`).join('L')}Z`;
  return (
    <>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path class="scan-outside" d={`M0 0H1V1H0Z${outline}`} />
        <path class="scan-outline" d={outline} />
      </svg>
      {corners.map((corner, index) => (
        <Handle key={index} index={index} corner={corner} />
      ))}
      <span class="scan-spoken" aria-live="polite">
        {spoken}
      </span>
    </>
  );
}
