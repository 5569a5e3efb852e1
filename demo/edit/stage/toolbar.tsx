import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { HistoryButtons } from '../../app/history-buttons.tsx';
import { ExportButton } from '../export/export-controls.tsx';
import { edits } from '../model/history.ts';
import { cropping, putDownTool, tool } from './tool.ts';
import { actualSize, fit, layout, showingOriginal, toggleOriginal, zoomIn, zoomOut } from './viewport.ts';

const zoomText = computed(() => `${Math.round(100 * (layout.value?.zoom ?? 1))}%`);

function ZoomButtons(): JSX.Element {
  return (
    <div class="edit-views">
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
    </div>
  );
}

export function Toolbar(): JSX.Element {
  return (
    <div class="edit-toolbar" data-has-tool={!!tool.value}>
      <HistoryButtons history={edits} />
      <button
        type="button"
        title={'Show the photo without its adjustments (\\)'}
        aria-pressed={showingOriginal.value}
        onClick={toggleOriginal}
      >
        Before
      </button>
      {!cropping.value && <ZoomButtons />}
      {tool.value && (
        <button type="button" title="Put the tool down (Esc)" onClick={putDownTool}>
          Done
        </button>
      )}
      <ExportButton />
    </div>
  );
}
