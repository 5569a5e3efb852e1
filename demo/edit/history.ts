import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import { photoId } from '../app/session.ts';
import { UNEDITED, type Edit } from './edit.ts';

const current = signal(UNEDITED);
/** The edit at the end of each gesture, and the place in that list that `current` started from. */
const steps = signal({ edits: [UNEDITED], at: 0 });

export const edit: ReadonlySignal<Edit> = current;

const midGesture = computed(() => {
  const settled = steps.value.edits[steps.value.at];
  return (Object.keys(settled) as (keyof Edit)[]).some((key) => settled[key] !== current.value[key]);
});

export const canUndo = computed(() => steps.value.at > 0 || midGesture.value);
export const canRedo = computed(() => steps.value.at < steps.value.edits.length - 1 && !midGesture.value);

/** One move of a gesture. */
export function change(changes: Partial<Edit>): void {
  current.value = { ...current.peek(), ...changes };
}

/** Ends a gesture, which becomes one step to undo. */
export function commit(): void {
  if (!midGesture.peek()) return;
  const { edits, at } = steps.peek();
  steps.value = { edits: [...edits.slice(0, at + 1), current.peek()], at: at + 1 };
}

/** A change that is a whole gesture, such as a click. */
export function apply(changes: Partial<Edit>): void {
  change(changes);
  commit();
}

function goTo(edits: Edit[], at: number): void {
  if (!edits[at]) return;
  batch(() => {
    steps.value = { edits, at };
    current.value = edits[at];
  });
}

function travel(by: number): void {
  commit();
  goTo(steps.peek().edits, steps.peek().at + by);
}

export const undo = (): void => travel(-1);
export const redo = (): void => travel(1);

photoId.subscribe(() => goTo([UNEDITED], 0));
