import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { edit, edits } from '../model/history.ts';
import { BrushSize, ToolButton } from './tool-button.tsx';

const lastSpot = computed(() => edit.value.spots.at(-1));

function fillAnotherWay(): void {
  const { points, radius, seed = 0 } = lastSpot.value!;
  edits.apply({ spots: [...edit.value.spots.slice(0, -1), { points, radius, seed: seed + 1 }] });
}

export function RetouchControls(): JSX.Element {
  return (
    <>
      <div class="buttons">
        <ToolButton name="heal">Heal</ToolButton>
        <ToolButton name="remove">Remove</ToolButton>
      </div>
      <BrushSize />
      <p class="note">
        Heal copies a clean patch from nearby. Remove rebuilds the area from all that is around it.
      </p>
      {lastSpot.value && (
        <div class="buttons">
          <button type="button" onClick={fillAnotherWay}>
            Fill the last another way
          </button>
          <button type="button" onClick={() => edits.apply({ spots: edit.value.spots.slice(0, -1) })}>
            Clear the last
          </button>
          <button type="button" onClick={() => edits.apply({ spots: [] })}>
            Clear all
          </button>
        </div>
      )}
    </>
  );
}
