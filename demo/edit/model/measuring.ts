import { signal, type Signal } from '@preact/signals';
import { withGpu } from '../../app/gpu.ts';
import { photo, withPhoto, type OpenPhoto } from '../../app/library.ts';
import { report } from '../../app/messages.ts';
import type { Edit } from './edit.ts';
import { edits } from './history.ts';

/** How many changes are waiting for the GPU's answer. */
export const measuring: Signal<number> = signal(0);

/** Asks the GPU about the open photo, and changes that photo's edit by the answer, even if another is open by then. */
export async function measure<T>(
  failed: string,
  ask: (image: OpenPhoto['image']) => Promise<T>,
  changes: (answer: T, edit: Edit) => Partial<Edit>,
): Promise<void> {
  const entry = photo.value!;
  measuring.value++;
  try {
    const answer = await withGpu((context) => withPhoto(context, entry, ({ image }) => ask(image)));
    edits.commit();
    edits.set(entry.id, { ...edits.of(entry.id), ...changes(answer, edits.of(entry.id)) });
  } catch (error) {
    report(failed, error);
  }
  measuring.value--;
}
