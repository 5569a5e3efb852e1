import type { ReadonlySignal } from '@preact/signals';
import { Stored } from '../../app/storage.ts';
import { Undoable } from '../../app/undoable.ts';
import { UNEDITED, type Edit, type Mask } from './edit.ts';

export const edits: Undoable<Edit> = new Undoable(new Stored<Edit>('edits'), UNEDITED);

/** The open photo's. */
export const edit: ReadonlySignal<Edit> = edits.current;

export function changeMask(index: number, changes: Partial<Mask>): void {
  const { masks } = edit.peek();
  edits.change({ masks: masks.with(index, { ...masks[index], ...changes }) });
}
