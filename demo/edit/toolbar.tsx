import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { ExportButton } from './export-controls.tsx';
import { canRedo, canUndo, redo, undo } from './history.ts';
import { finishCrop, toggleOriginal, zoomIn, zoomOut } from './shortcuts.ts';
import { actualSize, cropping, fit, layout, showingOriginal } from './viewport.ts';

const zoomText = computed(() => `${Math.round(100 * (layout.value?.zoom ?? 1))}%`);

function ZoomButtons(): JSX.Element {
  return (
    <>
      <button type="button" title="Fit the whole photo (0)" onClick={fit}>
        Fit
      </button>
      <button type="button" title="Actual pixels (1)" onClick={() => actualSize()}>
        100%
      </button>
      <div class="edit-zoom">
        <button type="button" class="quiet" aria-label="Zoom out" title="Zoom out (−)" onClick={zoomOut}>
          −
        </button>
        <span>{zoomText}</span>
        <button type="button" class="quiet" aria-label="Zoom in" title="Zoom in (+)" onClick={zoomIn}>
          +
        </button>
      </div>
    </>
  );
}

export function Toolbar(): JSX.Element {
  return (
    <div class="edit-toolbar">
      <button type="button" title="Ctrl or ⌘ + Z" disabled={!canUndo.value} onClick={undo}>
        Undo
      </button>
      <button type="button" title="Ctrl or ⌘ + Shift + Z" disabled={!canRedo.value} onClick={redo}>
        Redo
      </button>
      <button
        type="button"
        title={'Show the photo without its adjustments (\\)'}
        aria-pressed={showingOriginal.value}
        onClick={toggleOriginal}
      >
        Before
      </button>
      {cropping.value ? (
        <button type="button" title="Finish the crop (Esc)" onClick={finishCrop}>
          Done
        </button>
      ) : (
        <ZoomButtons />
      )}
      <ExportButton />
    </div>
  );
}
