import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { HistoryButtons } from '../app/history-buttons.tsx';
import { listenForShortcuts } from '../app/shortcuts.ts';
import { Workspace } from '../ui/index.ts';
import { Panel } from './panel.tsx';
import './scan.css';
import { Stage } from './stage.tsx';
import { findPages, pane, provideSamplePage, scans } from './state.ts';

function Toolbar(): JSX.Element {
  return (
    <>
      <HistoryButtons history={scans} />
      <div class="scan-switch" role="group" aria-label="Show">
        {(['Corners', 'Result'] as const).map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={pane.value === name}
            onClick={() => (pane.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
    </>
  );
}

export function ScanView(): JSX.Element {
  useLayoutEffect(provideSamplePage, []);
  useLayoutEffect(findPages, []);
  useLayoutEffect(() => listenForShortcuts(scans), []);
  return <Workspace stage={<Stage />} toolbar={<Toolbar />} panel={<Panel />} />;
}
