import type { JSX } from 'preact';
import { announce } from '../../app/messages.ts';
import { countOf, selection } from '../../app/photo-strip.tsx';
import { task } from '../../app/task.ts';
import { mergeBracket } from '../bracket.ts';
import { exportPhotos } from '../export/export.ts';
import { copiedOnto } from '../model/edit.ts';
import { edit, edits } from '../model/history.ts';

function copyEdit(): void {
  for (const { id } of selection.value) edits.set(id, copiedOnto(edit.value, edits.of(id)));
  announce(`Copied the edit to ${countOf(selection.value)}. Each keeps its own crop, masks and retouching.`);
}

/** What Edit can do with the photos that are ticked. */
export function SelectionControls(): JSX.Element {
  const photos = selection.value;
  return (
    <>
      <button type="button" onClick={copyEdit}>
        Copy this edit to {countOf(photos)}
      </button>
      <button type="button" aria-disabled={!!task.value} onClick={() => void exportPhotos(photos)}>
        Export {countOf(photos)}
      </button>
      {photos.length > 1 && (
        <button type="button" aria-disabled={!!task.value} onClick={() => void mergeBracket(photos)}>
          Merge {photos.length} exposures
        </button>
      )}
    </>
  );
}
