import { computed, effect, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { findPage, type Context } from 'wgcv';
import { asBytes } from '../app/decode.ts';
import { photo, photoId, SAMPLE, withPhoto } from '../app/library.ts';
import { withGpu } from '../app/gpu.ts';
import { announce, report, reportDrawing } from '../app/messages.ts';
import { Stored } from '../app/storage.ts';
import { Undoable } from '../app/undoable.ts';
import { hintFor, inShares, insetCorners } from './corners.ts';
import { createSamplePage, SAMPLE_CORNERS } from './sample-page.ts';
import type { Picture, Settings } from './scan.ts';

const stored = new Stored<Settings>('scans');

export const scans: Undoable<Settings> = new Undoable(stored, {
  corners: SAMPLE_CORNERS,
  quarterTurns: 0,
  mode: 'grey',
  ink: 0,
  paper: 'As measured',
});
export const settings: ReadonlySignal<Settings> = scans.current;

const isSample = computed(() => photoId.value === SAMPLE.id);
const samplePage = signal<Picture>();
const photoAsBytes = computed(() => asBytes(photo.value!.image));
const needsCorners = computed(() => !isSample.value && !stored.get(photoId.value));

/** The picture to scan: the user's photo once its page has been sought, or else the sample page. */
export const source: ReadonlySignal<Picture | undefined> = computed(() => {
  if (!isSample.value) return needsCorners.value ? undefined : photoAsBytes.value;
  return samplePage.value?.context === photo.value?.image.context ? samplePage.value : undefined;
});
/** What is wrong with the corners, if anything. */
export const hint: ReadonlySignal<string | undefined> = computed(() => hintFor(settings.value.corners));
/** The corner that is being moved. */
export const heldCorner: Signal<number | undefined> = signal();
/** Which pane a narrow screen shows. */
export const pane: Signal<'Corners' | 'Result'> = signal('Corners');

/** Lends the open photo's picture to scan, on whichever device is current. */
export function withSource<T>(use: (picture: Picture) => Promise<T>): Promise<T> {
  const entry = photo.peek()!;
  const useSample = async (context: Context): Promise<T> => {
    const page = await createSamplePage(context);
    return use(page).finally(() => page.dispose());
  };
  return withGpu((context) =>
    entry.id === SAMPLE.id
      ? useSample(context)
      : withPhoto(context, entry, ({ image }) => use(asBytes(image))),
  );
}

/** Where the page's corners are or, if none is found, somewhere to start from. */
export async function seekCorners(): Promise<Settings['corners']> {
  try {
    const found = await withSource(async (picture) => {
      const page = await findPage(picture);
      return page && inShares(page.corners, picture);
    });
    if (found) return found;
    announce('No page was found. Drag the corners onto it.');
  } catch (error) {
    report('The page could not be found.', error);
  }
  return insetCorners(0.1);
}

/** Finds the page in each photo that is scanned for the first time, until the result is called. */
export function findPages(): () => void {
  let last = settings.peek();
  return effect(() => {
    const id = photoId.value;
    if (!needsCorners.value) return void (last = settings.value);
    pane.value = 'Corners';
    // The mode and the paper stay, because the next photo is likely the next page.
    void seekCorners().then((corners) => stored.set(id, { ...last, corners, quarterTurns: 0 }));
  });
}

/** Keeps a sample page on the current device, which changes after a loss, until the result is called. */
export function provideSamplePage(): () => void {
  return effect(() => {
    const context = photo.value?.image.context;
    if (!context || !isSample.value) return undefined;
    let wanted = true;
    createSamplePage(context).then(
      (page) => (wanted ? (samplePage.value = page) : page.dispose()),
      reportDrawing,
    );
    return () => {
      wanted = false;
      samplePage.peek()?.dispose();
      samplePage.value = undefined;
    };
  });
}
