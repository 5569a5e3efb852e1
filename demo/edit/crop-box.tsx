import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Point, Rect } from 'wgcv';
import { photo } from '../app/session.ts';
import { lockedRatio, movedCrop, resizedCrop } from './framing.ts';
import { ARROWS } from './gestures.ts';
import { change, commit, edit } from './history.ts';
import { layout } from './viewport.ts';

/** What each grip holds, as `resizedCrop` takes it. The first moves the whole crop. */
const GRIPS: Record<string, Point> = {
  area: { x: 0, y: 0 },
  'top left corner': { x: -1, y: -1 },
  'top edge': { x: 0, y: -1 },
  'top right corner': { x: 1, y: -1 },
  'right edge': { x: 1, y: 0 },
  'bottom right corner': { x: 1, y: 1 },
  'bottom edge': { x: 0, y: 1 },
  'bottom left corner': { x: -1, y: 1 },
  'left edge': { x: -1, y: 0 },
};

const percent = (share: number): string => `${100 * share}%`;

function Grip({ name }: { readonly name: string }): JSX.Element {
  const grip = GRIPS[name];
  const drag = useRef<Point & { crop: Rect }>(null);

  function pull(crop: Rect, by: Point): void {
    const ratio = lockedRatio(photo.value!, edit.value);
    change({ crop: name === 'area' ? movedCrop(crop, by) : resizedCrop(crop, grip, by, ratio) });
  }

  function release(): void {
    drag.current = null;
    commit();
  }

  return (
    <button
      type="button"
      class={name === 'area' ? 'crop-area' : 'crop-grip'}
      aria-label={`Crop ${name}`}
      title="Drag, or use the arrow keys"
      style={{ '--x': grip.x, '--y': grip.y }}
      onPointerDown={({ currentTarget, pointerId, clientX, clientY }) => {
        currentTarget.setPointerCapture(pointerId);
        drag.current = { x: clientX, y: clientY, crop: edit.value.crop };
      }}
      onPointerMove={({ clientX, clientY }) => {
        if (!drag.current) return;
        const { x, y, crop } = drag.current;
        const { width, height } = layout.value!.box;
        pull(crop, { x: (clientX - x) / width, y: (clientY - y) / height });
      }}
      onPointerUp={release}
      onPointerCancel={release}
      onKeyDown={(event) => {
        const arrow = ARROWS[event.key];
        const step = event.shiftKey ? 0.1 : 0.01;
        if (arrow) pull(edit.value.crop, { x: arrow.x * step, y: arrow.y * step });
      }}
      onKeyUp={commit}
    />
  );
}

export function CropBox(): JSX.Element {
  const { x, y, width, height } = edit.value.crop;
  return (
    <div
      class="crop-box"
      style={{ left: percent(x), top: percent(y), width: percent(width), height: percent(height) }}
    >
      {Object.keys(GRIPS).map((name) => (
        <Grip key={name} name={name} />
      ))}
    </div>
  );
}
