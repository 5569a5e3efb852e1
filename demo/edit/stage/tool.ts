// Which tool the pointer holds, and that tool's settings.
import { computed, effect, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { photoId } from '../../app/library.ts';
import type { Mask } from '../model/edit.ts';
import { edit } from '../model/history.ts';

export type Tool = 'crop' | 'neutral' | 'mask' | 'heal' | 'remove';

/** Without one, the pointer moves the view. */
export const tool: Signal<Tool | undefined> = signal();
export const cropping: ReadonlySignal<boolean> = computed(() => tool.value === 'crop');

export const maskIndex: Signal<number> = signal(0);
/** The mask that is being worked on. */
export const activeMask: ReadonlySignal<Mask | undefined> = computed(() =>
  tool.value === 'mask' ? edit.value.masks[maskIndex.value] : undefined,
);
export const showingMask: Signal<boolean> = signal(true);

/** In CSS pixels, so zooming in gives a finer brush. */
export const DEFAULT_BRUSH_RADIUS = 20;
export const brushRadius: Signal<number> = signal(DEFAULT_BRUSH_RADIUS);
export const brushHardness: Signal<number> = signal(0.5);
export const erasing: Signal<boolean> = signal(false);

export const putDownTool = (): void => void (tool.value = undefined);

export function toggleTool(chosen: Tool): void {
  tool.value = tool.value === chosen ? undefined : chosen;
}

photoId.subscribe(putDownTool);
// Undo may take the mask away.
effect(() => {
  if (tool.value === 'mask' && !activeMask.value) putDownTool();
});
