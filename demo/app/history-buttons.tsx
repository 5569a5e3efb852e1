import type { JSX } from 'preact';
import type { Undoable } from './undoable.ts';

const ARROW = 'M6 2.5 2.5 6 6 9.5M2.5 6H10a3.75 3.75 0 0 1 0 7.5H7';

/** They are never `disabled`, which would drop the focus at the last step. */
export function HistoryButtons<T extends object>({
  history,
}: {
  readonly history: Undoable<T>;
}): JSX.Element {
  const buttons = [
    { label: 'Undo', keys: 'Z', isOn: history.canUndo.value, act: history.undo, facing: 1 },
    { label: 'Redo', keys: 'Shift + Z', isOn: history.canRedo.value, act: history.redo, facing: -1 },
  ];
  return (
    <>
      {buttons.map(({ label, keys, isOn, act, facing }) => (
        <button
          key={label}
          type="button"
          class="icon"
          aria-label={label}
          title={`${label} (Ctrl or ⌘ + ${keys})`}
          aria-disabled={!isOn}
          onClick={act}
        >
          <svg viewBox="0 0 16 16" aria-hidden="true" style={{ scale: `${facing} 1` }}>
            <path d={ARROW} />
          </svg>
        </button>
      ))}
    </>
  );
}
