import type { ComponentChildren, JSX } from 'preact';
import './layout.css';

export interface WorkspaceProps {
  /** Fills a positioned box whose size does not depend on what is in it. */
  readonly stage: ComponentChildren;
  readonly panel: ComponentChildren;
  readonly toolbar?: ComponentChildren;
}

/** The picture beside its controls or, on a phone, above them. */
export function Workspace({ stage, panel, toolbar }: WorkspaceProps): JSX.Element {
  return (
    <div class="workspace">
      <div class="workspace-stage">{stage}</div>
      {toolbar && <div class="workspace-toolbar">{toolbar}</div>}
      <aside class="workspace-panel" aria-label="Controls">
        {panel}
      </aside>
    </div>
  );
}
