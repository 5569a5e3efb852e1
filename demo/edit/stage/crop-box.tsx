import type { JSX } from 'preact';
import type { Point, Rect } from 'wgcv';
import { photo } from '../../app/library.ts';
import { Grip } from '../../ui/index.ts';
import { lockedRatio, movedCrop, resizedCrop } from '../model/framing.ts';
import { edit, edits } from '../model/history.ts';
import { layout, stageSize } from './viewport.ts';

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

function CropGrip({ name }: { readonly name: string }): JSX.Element {
  const grip = GRIPS[name];
  function pull(crop: Rect, by: Point): void {
    const ratio = lockedRatio(photo.value!.image, edit.value);
    edits.change({ crop: name === 'area' ? movedCrop(crop, by) : resizedCrop(crop, grip, by, ratio) });
  }
  return (
    <Grip
      label={`Crop ${name}`}
      class={name === 'area' ? 'crop-area' : 'edit-grip'}
      style={{ '--x': grip.x, '--y': grip.y }}
      value={edit.value.crop}
      area={layout.value?.box ?? stageSize.value}
      step={0.01}
      onMove={pull}
      onCommit={edits.commit}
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
        <CropGrip key={name} name={name} />
      ))}
    </div>
  );
}
