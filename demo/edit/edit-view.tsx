import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { listenForShortcuts } from '../app/shortcuts.ts';
import { Workspace } from '../ui/index.ts';
import { edits } from './model/history.ts';
import { Panel } from './panel/panel.tsx';
import { Stage } from './stage/stage.tsx';
import { putDownTool } from './stage/tool.ts';
import { Toolbar } from './stage/toolbar.tsx';
import { actualSize, fit, toggleOriginal, zoomIn, zoomOut } from './stage/viewport.ts';

const KEYS = {
  '+': zoomIn,
  '=': zoomIn,
  '-': zoomOut,
  '0': fit,
  '1': actualSize,
  '\\': toggleOriginal,
  Escape: putDownTool,
};

export function EditView(): JSX.Element {
  useLayoutEffect(() => listenForShortcuts(edits, KEYS), []);
  return <Workspace stage={<Stage />} toolbar={<Toolbar />} panel={<Panel />} />;
}
