import { computed, signal } from '@preact/signals';
import { ops } from 'wgcv/registry';
import { settings } from '../app/storage.ts';
import type { Request } from './call.ts';
import { asRegistered, FIRST_KERNEL, kernelFrom } from './kernel.ts';
import type { Values } from './setups.ts';

/** Options that are places in the picture, and so do not carry over to one of another size. */
const PLACES = new Set(['seed', 'seeds', 'x', 'y', 'width', 'height']);

export const opName = signal('gaussianBlur');
export const writingKernel = signal(false);
export const kernelText = computed(() => settings.get('kernel') ?? FIRST_KERNEL);
export const writeKernel = (text: string): void => settings.set('kernel', text);
/** The last text that compiled. */
export const workingKernel = signal(FIRST_KERNEL);
export const gray = signal(false);
export const part = signal('');
/** How often the controls have been put back, which also discards what is half typed in them. */
export const resets = signal(0);
const editsByOp = signal<Readonly<Record<string, Values>>>({});

const subject = computed(() => {
  if (!writingKernel.value) return { op: ops[opName.value] };
  const kernel = kernelFrom(workingKernel.value);
  return { op: asRegistered(kernel), kernel };
});

export const request = computed<Request>(() => ({
  ...subject.value,
  edits: editsByOp.value[subject.value.op.name] ?? {},
  gray: gray.value,
  part: part.value,
}));

function setEdits(name: string, edits: Values): void {
  editsByOp.value = { ...editsByOp.value, [name]: edits };
}

export function edit(changes: Values, name: string = subject.value.op.name): void {
  setEdits(name, { ...editsByOp.value[name], ...changes });
}

export function resetEdits(): void {
  setEdits(subject.value.op.name, {});
  resets.value++;
}

let lastSize = '';

export function fitEditsTo(width: number, height: number): void {
  if (lastSize === `${width}×${height}`) return;
  lastSize = `${width}×${height}`;
  for (const [name, edits] of Object.entries(editsByOp.value)) {
    setEdits(name, Object.fromEntries(Object.entries(edits).filter(([key]) => !PLACES.has(key))));
  }
}
