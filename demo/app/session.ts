import { batch, signal, type Signal } from '@preact/signals';
import { createContext, load, type Context, type GpuImage } from 'wgcv';
import { announce, hasCode, messageOf, problem } from './messages.ts';
import { paintSample } from './sample.ts';

export { announce, report } from './messages.ts';
export { save } from './save.ts';

type Picture = GpuImage<'u8', 4>;

/** Why there is no GPU to work with. */
export interface Outage {
  readonly kind: 'unavailable' | 'lost';
  readonly detail: string;
}

/** Recovery stops at this many losses in a minute: the edit itself may be what the GPU cannot bear. */
const MAX_LOSSES = 3;
const LOSS_WINDOW_MS = 60_000;
/** Views go on using a replaced picture until they next render. */
const HANDOVER_MS = 1000;

/** The open picture. Replaced when a file is opened, and after a lost device. */
export const photo: Signal<Picture | undefined> = signal();
export const photoName: Signal<string> = signal('Mountain lake');
/** Changes only when a new picture is opened, so edits that reset on it survive a lost device. */
export const photoId: Signal<number> = signal(0);
/** How many pictures are being loaded. */
export const loading: Signal<number> = signal(0);
export const outage: Signal<Outage | undefined> = signal();

let connection: Promise<Context>;
/** What `photo` was loaded from, or nothing for the sample. */
let original: Blob | undefined;
let latestChoice = 0;
let lossTimes: number[] = [];

async function loadPicture(source: Blob | ImageData): Promise<Picture> {
  const colorSpace = matchMedia('(color-gamut: p3)').matches ? 'display-p3' : 'srgb';
  const used = connection;
  try {
    const picture = await load(await used, source, { colorSpace });
    if (used === connection) return picture;
  } catch (error) {
    if (used === connection) throw error;
  }
  // The device was replaced while the file was being decoded.
  return loadPicture(source);
}

function show(picture: Picture): void {
  const previous = photo.peek();
  photo.value = picture;
  setTimeout(() => previous?.dispose(), HANDOVER_MS);
}

function recover(error: Error): void {
  const now = performance.now();
  lossTimes = [...lossTimes.filter((time) => now - time < LOSS_WINDOW_MS), now];
  if (lossTimes.length < MAX_LOSSES) void connect();
  else outage.value = { kind: 'lost', detail: error.message };
}

/** Makes a context and puts the current picture on it: at the start, and again after a lost device. */
export async function connect(): Promise<void> {
  const source = original;
  loading.value++;
  try {
    connection = createContext();
    void (await connection).lost.then(recover);
    const picture = await loadPicture(source ?? paintSample());
    batch(() => {
      if (source === original) show(picture);
      else picture.dispose();
      outage.value = undefined;
    });
    if (lossTimes.length > 0) announce('The GPU restarted. Your edit is as you left it.');
  } catch (error) {
    outage.value = { kind: photo.peek() ? 'lost' : 'unavailable', detail: messageOf(error) };
  } finally {
    loading.value--;
  }
}

/** Opens a file in place of the current picture. If it cannot, it says why and changes nothing. */
export async function openPhoto(
  file: Blob,
  name: string = file instanceof File ? file.name : 'Photo',
): Promise<void> {
  if (outage.peek()) return;
  const choice = ++latestChoice;
  problem.value = '';
  loading.value++;
  let picture: Picture | undefined;
  try {
    picture = await loadPicture(file);
    // A File stops being readable once it is moved or saved over, and a lost device needs it again.
    const copy = new Blob([await file.arrayBuffer()]);
    if (picture.context !== (await connection)) picture = await loadPicture(copy);
    // A large file can finish decoding after a small one that was chosen later.
    if (choice !== latestChoice) return picture.dispose();
    original = copy;
    batch(() => {
      show(picture!);
      photoName.value = name;
      photoId.value++;
    });
  } catch (error) {
    picture?.dispose();
    const reason = hasCode(error, 'decode')
      ? 'It is damaged, or not in a format that this browser reads. JPEG, PNG and WebP work everywhere.'
      : messageOf(error);
    if (choice === latestChoice) problem.value = `“${name}” could not be opened. ${reason}`;
  } finally {
    loading.value--;
  }
}
