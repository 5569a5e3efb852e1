import { redo, undo } from './history.ts';
import { actualSize, cropping, fit, moveView, showingOriginal } from './viewport.ts';

export const zoomIn = (): void => moveView(Math.SQRT2);
export const zoomOut = (): void => moveView(Math.SQRT1_2);
export const toggleOriginal = (): void => void (showingOriginal.value = !showingOriginal.value);
export const finishCrop = (): void => void (cropping.value = false);

const PLAIN_KEYS: Partial<Record<string, () => void>> = {
  '+': zoomIn,
  '=': zoomIn,
  '-': zoomOut,
  '0': fit,
  '1': actualSize,
  '\\': toggleOriginal,
  Escape: finishCrop,
};

function actionFor({ key, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent): (() => void) | undefined {
  // In a list, plain keys choose an option.
  if (!ctrlKey && !metaKey) return target instanceof HTMLSelectElement ? undefined : PLAIN_KEYS[key];
  if (key.toLowerCase() === 'z') return shiftKey ? redo : undo;
  return key.toLowerCase() === 'y' ? redo : undefined;
}

function onKeyDown(event: KeyboardEvent): void {
  const action = actionFor(event);
  if (!action || event.defaultPrevented) return;
  event.preventDefault();
  action();
}

/** Returns a function that stops. */
export function listenForShortcuts(): () => void {
  addEventListener('keydown', onKeyDown);
  return () => removeEventListener('keydown', onKeyDown);
}
