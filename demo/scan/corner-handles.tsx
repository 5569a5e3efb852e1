import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Point, Size } from 'wgcv';
import { Grip } from '../ui/index.ts';
import { CORNER_NAMES, withinPhoto } from './corners.ts';
import { Magnifier } from './magnifier.tsx';
import type { Picture } from './scan.ts';
import { heldCorner, scans, settings } from './state.ts';

/** Tells a screen reader where a corner has been put. */
const spoken = signal('');
const percent = (fraction: number): string => `${(fraction * 100).toFixed(1)}%`;

function move(index: number, { x, y }: Point, by: Point): void {
  heldCorner.value = index;
  scans.change({ corners: settings.value.corners.with(index, withinPhoto({ x: x + by.x, y: y + by.y })) });
}

function release(): void {
  const corner = settings.value.corners[heldCorner.value ?? -1];
  if (corner) spoken.value = `${percent(corner.x)} across, ${percent(corner.y)} down`;
  heldCorner.value = undefined;
  scans.commit();
}

/** The page's outline, with a handle on each corner. It fills its parent, which is the photo's `box`. */
export function CornerHandles({
  picture,
  box,
}: {
  readonly picture: Picture;
  readonly box: Size;
}): JSX.Element {
  const { corners } = settings.value;
  const outline = `M${corners.map(({ x, y }) => `${x} ${y}`).join('L')}Z`;
  return (
    <>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path class="scan-outside" d={`M0 0H1V1H0Z${outline}`} />
        <path class="scan-outline" d={outline} />
      </svg>
      {corners.map((corner, index) => (
        <Grip
          key={index}
          label={`${CORNER_NAMES[index]} corner`}
          class="scan-handle"
          style={{ left: `${corner.x * 100}%`, top: `${corner.y * 100}%` }}
          value={corner}
          area={box}
          step={0.002}
          onMove={(start, by) => move(index, start, by)}
          onCommit={release}
        />
      ))}
      <span class="scan-spoken" aria-live="polite">
        {spoken}
      </span>
      {heldCorner.value !== undefined && (
        <Magnifier picture={picture} corner={corners[heldCorner.value]} shownWidth={box.width} />
      )}
    </>
  );
}
