import type { JSX } from 'preact';
import type { Point } from 'wgcv';
import { distance, headingOf } from '../../geometry.ts';
import { Grip } from '../../ui/index.ts';
import type { Dragged } from '../model/edit.ts';
import { moved } from '../model/framing.ts';
import { changeMask, edits } from '../model/history.ts';
import { measuring } from '../model/measuring.ts';
import { cursor, toolPlace } from './gestures.ts';
import { action, trail } from './tool-actions.ts';
import { activeMask, brushRadius, maskIndex } from './tool.ts';
import { photoToStage } from './viewport.ts';

const GRIP_NAMES = {
  gradient: { from: 'Gradient start', to: 'Gradient end' },
  radial: { from: 'Centre', to: 'Edge' },
};
const PIXEL = { width: 1, height: 1 };
const PICKER_RADIUS = 5;
const LONGER_THAN_ANY_STAGE = 9999;

function Outline({ shape }: { readonly shape: Dragged }): JSX.Element {
  const [from, to] = [shape.from, shape.to].map((point) => moved(point, photoToStage.value));
  const length = distance(from, to);
  const degrees = headingOf(from, to);
  const across = (at: number): string => `M${at} ${-LONGER_THAN_ANY_STAGE}V${LONGER_THAN_ANY_STAGE}`;
  return (
    <g transform={`translate(${from.x} ${from.y}) rotate(${degrees})`}>
      {shape.kind === 'radial' ? (
        <ellipse rx={length} ry={length * shape.roundness} />
      ) : (
        <path d={across(0) + across(length)} />
      )}
    </g>
  );
}

function ShapeGrip({ shape, end }: { readonly shape: Dragged; readonly end: 'from' | 'to' }): JSX.Element {
  const { x, y } = moved(shape[end], photoToStage.value);
  function move(start: Dragged, by: Point): void {
    const toStage = photoToStage.value;
    const shift = toStage.inverse().translate(by.x, by.y).multiply(toStage);
    // The centre of an ellipse takes its edge along.
    const from = end === 'from' ? moved(start.from, shift) : start.from;
    const to = end === 'to' || start.kind === 'radial' ? moved(start.to, shift) : start.to;
    if (distance(from, to) >= 1) changeMask(maskIndex.value, { shape: { ...start, from, to } });
  }
  return (
    <Grip
      label={GRIP_NAMES[shape.kind][end]}
      class="edit-grip"
      style={{ left: `${x}px`, top: `${y}px` }}
      value={shape}
      area={PIXEL}
      step={2}
      onMove={move}
      onCommit={edits.commit}
    />
  );
}

/** What the tool shows over the photo. */
export function ToolOverlay(): JSX.Element | null {
  if (!action.value) return null;
  const { hint, hasBrush } = action.value;
  const shape = activeMask.value?.shape;
  const dragged = shape && 'from' in shape ? shape : undefined;
  const { x, y } = toolPlace();
  const path = trail.value.map((point) => `${point.x} ${point.y}`).join('L');
  return (
    <>
      <svg class="edit-overlay" aria-hidden="true" aria-busy={measuring.value > 0}>
        {path && <path class="edit-trail" d={`M${path}h0`} stroke-width={2 * brushRadius.value} />}
        {dragged && <Outline shape={dragged} />}
        <circle
          class={cursor.value ? '' : 'edit-idle'}
          cx={x}
          cy={y}
          r={hasBrush ? brushRadius.value : PICKER_RADIUS}
        />
      </svg>
      {dragged && (['from', 'to'] as const).map((end) => <ShapeGrip key={end} shape={dragged} end={end} />)}
      <p class="edit-badge edit-hint">{hint}</p>
    </>
  );
}
