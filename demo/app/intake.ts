import { signal, type Signal } from '@preact/signals';
import { openLook } from '../edit/model/open-look.ts';
import { outage } from './gpu.ts';
import { add } from './library.ts';
import { problem } from './messages.ts';
import { isTyping } from './shortcuts.ts';

/** Whether files are being dragged over the page. */
export const dropping: Signal<boolean> = signal(false);

/** Opens the photos among some files, and then applies any look among them. */
export async function openFiles(list: Iterable<File> = []): Promise<void> {
  const { photos, looks = [] } = Object.groupBy(list, ({ name }) =>
    /\.cube$/i.test(name) ? 'looks' : 'photos',
  );
  if (outage.peek() || (!photos && looks.length === 0)) return;
  problem.value = '';
  if (photos) await add(photos);
  for (const look of looks) await openLook(look);
}

const carriesFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes('Files');

export function acceptDropAndPaste(): void {
  // Entering a child comes before leaving its parent, so only a count tells when the page is left.
  let depth = 0;
  const setDepth = (value: number): void => {
    depth = Math.max(0, value);
    dropping.value = depth > 0;
  };
  addEventListener('dragenter', (event) => setDepth(carriesFiles(event) ? depth + 1 : 0));
  addEventListener('dragleave', () => setDepth(depth - 1));
  addEventListener('dragover', (event) => {
    if (carriesFiles(event)) event.preventDefault();
  });
  addEventListener('drop', (event) => {
    setDepth(0);
    if (event.defaultPrevented || !carriesFiles(event)) return;
    event.preventDefault();
    void openFiles(event.dataTransfer?.files);
  });
  addEventListener('paste', (event) => {
    const { types = [], files } = event.clipboardData ?? {};
    // Office programs copy a picture of the text along with the text.
    if (!(isTyping(event) && types.includes('text/plain'))) void openFiles(files);
  });
}
