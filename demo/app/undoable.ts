import { batch, computed, signal, untracked, type ReadonlySignal } from '@preact/signals';
import { photoId } from './library.ts';
import type { Stored } from './storage.ts';

interface Steps<T> {
  readonly past: readonly T[];
  readonly future: readonly T[];
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The user's work on each photo. Every gesture is stored as it ends, and is one step to undo. */
export class Undoable<T extends object> {
  readonly #stored: Stored<T>;
  readonly #initial: T;
  /** The work in the middle of a gesture. */
  readonly #draft = signal<{ readonly id: string; readonly value: T }>();
  readonly #steps = signal<Readonly<Partial<Record<string, Steps<T>>>>>({});

  /** On the open photo. */
  readonly current: ReadonlySignal<T> = computed(() => {
    const draft = this.#draft.value;
    return draft?.id === photoId.value ? draft.value : this.of(photoId.value);
  });
  readonly canUndo: ReadonlySignal<boolean> = computed(
    () => !!this.#draft.value || this.#stepsOf(photoId.value).past.length > 0,
  );
  readonly canRedo: ReadonlySignal<boolean> = computed(
    () => !this.#draft.value && this.#stepsOf(photoId.value).future.length > 0,
  );

  constructor(stored: Stored<T>, initial: T) {
    this.#stored = stored;
    this.#initial = initial;
    photoId.subscribe(() => this.commit());
    addEventListener('beforeunload', () => this.commit(), { capture: true });
    document.addEventListener('visibilitychange', () => this.commit());
  }

  of(id: string): T {
    return this.#stored.get(id) ?? this.#initial;
  }

  /** One move of a gesture. */
  readonly change = (changes: Partial<T>): void => {
    this.#draft.value = { id: photoId.peek(), value: { ...this.current.peek(), ...changes } };
  };

  /** Ends a gesture. One that `amends` the last takes its place in the history. */
  readonly commit = (amends: boolean = false): void => {
    const draft = this.#draft.peek();
    if (!draft) return;
    batch(() => {
      this.#draft.value = undefined;
      if (amends) this.undo();
      this.set(draft.id, draft.value);
    });
  };

  /** Ends a gesture as if it had not begun. */
  readonly cancel = (): void => void (this.#draft.value = undefined);

  /** A change that is a whole gesture, such as a click. */
  readonly apply = (changes: Partial<T>): void => {
    batch(() => {
      this.change(changes);
      this.commit();
    });
  };

  /** One step on any photo. */
  set(id: string, value: T): void {
    const [before, { past }] = untracked(() => [this.of(id), this.#stepsOf(id)] as const);
    if (!isSame(before, value)) this.#go(id, value, { past: [...past, before], future: [] });
  }

  readonly undo = (): void => {
    this.commit();
    const id = photoId.peek();
    const { past, future } = this.#stepsOf(id);
    if (past.length > 0)
      this.#go(id, past.at(-1)!, { past: past.slice(0, -1), future: [this.of(id), ...future] });
  };

  readonly redo = (): void => {
    this.commit();
    const id = photoId.peek();
    const { past, future } = this.#stepsOf(id);
    if (future.length > 0) this.#go(id, future[0], { past: [...past, this.of(id)], future: future.slice(1) });
  };

  #stepsOf(id: string): Steps<T> {
    return this.#steps.value[id] ?? { past: [], future: [] };
  }

  #go(id: string, value: T, steps: Steps<T>): void {
    batch(() => {
      this.#steps.value = { ...this.#steps.peek(), [id]: steps };
      this.#stored.set(id, isSame(value, this.#initial) ? undefined : value);
    });
  }
}
