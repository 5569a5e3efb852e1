import { signal, type Signal } from '@preact/signals';
import { openPhoto } from './session.ts';

/** Whether files are being dragged over the page. */
export const dropping: Signal<boolean> = signal(false);

/** Opens the first picture, or else the first file, so that the user hears what is wrong with it. */
export function openFirst(list: FileList | null | undefined): void {
  const files = [...(list ?? [])];
  const file = files.find(({ type }) => type.startsWith('image/')) ?? files[0];
  if (file) void openPhoto(file);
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
    openFirst(event.dataTransfer?.files);
  });
  addEventListener('paste', ({ target, clipboardData }) => {
    // Office programs copy a picture of the text along with the text.
    const typing = target instanceof Element && target.matches('textarea, input[type=text]');
    if (!(typing && clipboardData?.types.includes('text/plain'))) openFirst(clipboardData?.files);
  });
}
