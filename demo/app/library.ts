// The photos that the browser holds, and the one that is open.
import { batch, computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { encode, resize, type Context, type Photo } from 'wgcv';
import { asBytes, decode } from './decode.ts';
import { gpu, withGpu } from './gpu.ts';
import { announce, problem, report } from './messages.ts';
import { fingerprint, saveAgain, settings, Stored } from './storage.ts';

export interface Entry {
  readonly id: string;
  readonly name: string;
  /** The sample has none of these. */
  readonly file?: Blob;
  readonly thumbnail?: Blob;
  readonly addedAt?: number;
}

export interface OpenPhoto extends Photo, Entry {}

export const SAMPLE: Entry = { id: 'sample', name: 'Mountain lake' };
const THUMBNAIL = { width: 240, height: 240, fit: 'inside' } as const;
/** Views go on using a replaced picture until they next render. */
const HANDOVER_MS = 1000;

const stored = new Stored<Entry>('photos');
const workOnPhotos = [new Stored('edits'), new Stored('scans')];

/** The newest first. */
export const entries: ReadonlySignal<Entry[]> = computed(() => [
  ...[...stored.all.values()].toSorted((a, b) => b.addedAt! - a.addedAt!),
  SAMPLE,
]);
/** Replaced when another is chosen, and after a lost device. */
export const photo: Signal<OpenPhoto | undefined> = signal();
/** Stays the same through a lost device. */
export const photoId: ReadonlySignal<string> = computed(() => photo.value?.id ?? '');
/** How many photos are being opened. */
export const loading: Signal<number> = signal(0);

/** Counts each time that the user asks for a photo, even the open one. */
export const choices: Signal<number> = signal(0);

const cannotOpen = (name: string, error: unknown): void => report(`“${name}” could not be opened.`, error);

async function whileLoading(work: () => Promise<unknown>): Promise<void> {
  loading.value++;
  await work().finally(() => loading.value--);
}

/** Opens a photo on the current device, with its thumbnail. Waiting for the GPU shows whether the device was lost meanwhile. */
function open(entry: Entry): Promise<OpenPhoto> {
  return withGpu(async (context) => {
    const opened = await decode(context, entry.file);
    try {
      await context.finish();
      const thumbnail =
        entry.file &&
        (entry.thumbnail ?? (await encode(asBytes(resize(opened.image, THUMBNAIL)), { type: 'image/jpeg' })));
      return { ...opened, ...entry, thumbnail };
    } catch (error) {
      opened.dispose();
      throw error;
    }
  });
}

function show(opened: OpenPhoto): void {
  const previous = photo.peek();
  photo.value = opened;
  setTimeout(() => previous?.dispose(), HANDOVER_MS);
}

/** A large file can finish opening after a small one that was chosen later. */
function showIfLatest(opened: OpenPhoto, choice: number): void {
  if (choice !== choices.peek()) return opened.dispose();
  if (opened.id !== (settings.get('photo') ?? SAMPLE.id)) settings.set('photo', opened.id);
  show(opened);
}

/** Returns to a photo. If it cannot, it says why and changes nothing. */
export async function choose(entry: Entry): Promise<void> {
  const choice = ++choices.value;
  problem.value = '';
  if (entry.id === photoId.peek()) return;
  await whileLoading(() =>
    open(entry).then(
      (opened) => showIfLatest(opened, choice),
      (error: unknown) => cannotOpen(entry.name, error),
    ),
  );
}

async function addOne(given: File): Promise<OpenPhoto> {
  const bytes = await given.arrayBuffer();
  const { name } = given;
  // The same file comes back with its edit.
  const id = `${await fingerprint(bytes)} ${name}`;
  // A File stops being readable once it is moved or saved over.
  const file = new Blob([bytes], { type: given.type });
  const opened = await open({ id, name, file });
  stored.set(id, { id, name, file, thumbnail: opened.thumbnail, addedAt: Date.now() });
  return opened;
}

/** Keeps each file that opens, and shows the last of them. */
export async function add(files: readonly File[]): Promise<void> {
  const choice = ++choices.value;
  const failed: string[] = [];
  await whileLoading(async () => {
    let last: OpenPhoto | undefined;
    for (const file of files) {
      try {
        const opened = await addOne(file);
        last?.dispose();
        last = opened;
      } catch (error) {
        failed.push(file.name);
        cannotOpen(failed.join('”, “'), error);
      }
    }
    if (last) showIfLatest(last, choice);
  });
  // Asks the browser not to clear the photos away when its disk runs short.
  if (failed.length < files.length) void navigator.storage.persist();
}

/** Forgets photos with their edits. The sample stays, unedited. */
export function remove(removed: readonly Entry[]): void {
  batch(() => {
    for (const { id } of removed) for (const store of [stored, ...workOnPhotos]) store.set(id, undefined);
  });
  saveAgain();
}

/** Lends a photo, which need not be the open one, until `use` has finished. */
export async function withPhoto<T>(
  context: Context,
  entry: Entry,
  use: (photo: Photo) => Promise<T>,
): Promise<T> {
  const current = photo.peek();
  if (current?.id === entry.id && current.image.context === context) return use(current);
  const opened = await decode(context, entry.file);
  return use(opened).finally(() => opened.dispose());
}

/** Opens the photo of the last visit or, after a lost device, the same one again. */
async function reopen(context: Context): Promise<void> {
  const before = photo.peek();
  const entry = stored.get(before?.id ?? settings.get('photo') ?? SAMPLE.id) ?? SAMPLE;
  const opened = await open(entry).catch((error: unknown) => {
    cannotOpen(entry.name, error);
    return open(SAMPLE);
  });
  if (photo.peek() !== before || context !== gpu.peek()) return opened.dispose();
  show(opened);
  if (before && opened.id === before.id && !problem.peek())
    announce('The GPU restarted. Your edit is as you left it.');
}

export function keepAPhotoOpen(): void {
  gpu.subscribe((context) => {
    if (context)
      whileLoading(() => reopen(context)).catch((error: unknown) => cannotOpen(SAMPLE.name, error));
  });
  // This tab or another may remove the open photo.
  entries.subscribe((all) => {
    if (photoId.peek() && !all.some(({ id }) => id === photoId.peek())) void choose(all[0]);
  });
}
