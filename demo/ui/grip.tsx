import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Point, Size } from 'wgcv';
import { ARROWS } from './arrows.ts';

export interface GripProps<T> {
  readonly label: string;
  readonly class: string;
  readonly style: Record<string, string | number>;
  /** What it moves, as that is now. */
  readonly value: T;
  /** Moves are measured in shares of this, in CSS pixels. */
  readonly area: Size;
  /** How far an arrow key moves it, or ten times that with Shift. */
  readonly step: number;
  readonly onMove: (start: T, by: Point) => void;
  readonly onCommit: () => void;
}

/** A button to drag, or to move with the arrow keys. A finger can hold it off centre, and so see what is under it. */
export function Grip<T>({ label, value, area, step, onMove, onCommit, ...look }: GripProps<T>): JSX.Element {
  const drag = useRef<Point & { start: T }>(null);
  const release = (): void => {
    drag.current = null;
    onCommit();
  };
  return (
    <button
      type="button"
      {...look}
      aria-label={label}
      title="Drag, or use the arrow keys"
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.stopPropagation();
        event.currentTarget.setPointerCapture(event.pointerId);
        drag.current = { x: event.clientX, y: event.clientY, start: value };
      }}
      onPointerMove={({ clientX, clientY }) => {
        if (!drag.current) return;
        const { x, y, start } = drag.current;
        onMove(start, { x: (clientX - x) / area.width, y: (clientY - y) / area.height });
      }}
      onLostPointerCapture={release}
      onKeyDown={(event) => {
        const arrow = ARROWS[event.key];
        if (!arrow || event.altKey || event.metaKey) return;
        event.preventDefault();
        const length = event.shiftKey ? 10 * step : step;
        onMove(value, { x: arrow.x * length, y: arrow.y * length });
      }}
      onKeyUp={({ key }) => ARROWS[key] && onCommit()}
      onBlur={() => drag.current ?? onCommit()}
    />
  );
}
