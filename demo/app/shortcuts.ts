import type { Undoable } from './undoable.ts';

type Actions = Partial<Record<string, () => void>>;
type History = Pick<Undoable<object>, 'undo' | 'redo'>;

const TEXT_FIELDS = 'textarea, input:is([type=text], [type=number], [type=search])';

export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element && target.matches(TEXT_FIELDS);

function actionFor(event: KeyboardEvent, history: History, plainKeys: Actions): (() => void) | undefined {
  const { key, ctrlKey, metaKey, altKey, shiftKey, target } = event;
  if (key === 'Escape') return plainKeys.Escape;
  if (isTyping(event)) return undefined;
  // In a list, plain keys choose an option. AltGr, which some layouts need for a backslash, comes as Ctrl and Alt.
  if (altKey || (!ctrlKey && !metaKey))
    return target instanceof HTMLSelectElement ? undefined : plainKeys[key];
  if (key.toLowerCase() === 'z') return shiftKey ? history.redo : history.undo;
  return key.toLowerCase() === 'y' ? history.redo : undefined;
}

/** Undo, redo and a view's own keys. Returns a function that stops. */
export function listenForShortcuts(history: History, plainKeys: Actions = {}): () => void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = actionFor(event, history, plainKeys);
    if (!action || event.defaultPrevented) return;
    event.preventDefault();
    action();
  };
  addEventListener('keydown', onKeyDown);
  return () => removeEventListener('keydown', onKeyDown);
}
