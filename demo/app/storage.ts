// What the editor keeps in the browser. docs/demo.md describes the format.
import { signal, type Signal } from '@preact/signals';
import { openDB, type IDBPDatabase } from 'idb';

/** A change to what any store holds needs a new version, and a migration in `upgrade`. */
const FORMAT_VERSION = 1;
const STORES = ['photos', 'edits', 'scans', 'looks', 'settings'] as const;

type StoreName = (typeof STORES)[number];

interface Place {
  readonly store: StoreName;
  readonly key: string;
}

/** Why some work is not stored, while that is so. */
export const storageFailure: Signal<unknown> = signal();

const mirrors = new Map(STORES.map((store) => [store, signal<ReadonlyMap<string, unknown>>(new Map())]));
/** The latest write to each place, until it has succeeded. */
const unsaved = new Map<string, Place>();
const otherTabs = new BroadcastChannel('wgcv-demo');
let database: Promise<IDBPDatabase>;

const idOf = ({ store, key }: Place): string => `${store}/${key}`;

function remember({ store, key }: Place, value: unknown): void {
  const mirror = mirrors.get(store)!;
  const entries = new Map(mirror.peek());
  if (value === undefined) entries.delete(key);
  else entries.set(key, value);
  mirror.value = entries;
}

async function write(place: Place): Promise<void> {
  unsaved.set(idOf(place), place);
  try {
    const transaction = (await database).transaction(place.store, 'readwrite');
    const value = mirrors.get(place.store)!.peek().get(place.key);
    const request =
      value === undefined ? transaction.store.delete(place.key) : transaction.store.put(value, place.key);
    await Promise.all([request, transaction.done]);
  } catch (error) {
    storageFailure.value = error;
    return;
  }
  if (unsaved.get(idOf(place)) === place) unsaved.delete(idOf(place));
  if (unsaved.size === 0) storageFailure.value = undefined;
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no target origin
  otherTabs.postMessage(place);
}

/** A store's contents. Reading them is instant, and changes are saved behind the scenes. */
export class Stored<Value> {
  readonly #store: StoreName;

  constructor(store: StoreName) {
    this.#store = store;
  }

  get all(): ReadonlyMap<string, Value> {
    return mirrors.get(this.#store)!.value as ReadonlyMap<string, Value>;
  }

  get(key: string): Value | undefined {
    return this.all.get(key);
  }

  /** `undefined` removes it. */
  set(key: string, value: Value | undefined): void {
    const place = { store: this.#store, key };
    remember(place, value);
    void write(place);
  }
}

export const settings: Stored<string> = new Stored('settings');

export const hasUnsavedWork = (): boolean => unsaved.size > 0;

export function saveAgain(): void {
  for (const place of unsaved.values()) void write(place);
}

async function openAndRead(): Promise<IDBPDatabase> {
  const opened: IDBPDatabase = await openDB('wgcv-demo', FORMAT_VERSION, {
    upgrade(empty) {
      for (const store of STORES) empty.createObjectStore(store);
    },
    // A newer editor has been opened, and is waiting to migrate.
    blocking: () => opened.close(),
  });
  const transaction = opened.transaction(STORES);
  for (const [name, mirror] of mirrors) {
    const store = transaction.objectStore(name);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
    mirror.value = new Map(keys.map((key, index) => [key as string, values[index]]));
  }
  // Without this, a tab that had not heard of another's change would write over it.
  otherTabs.addEventListener('message', async ({ data: place }: MessageEvent<Place>) => {
    const value: unknown = await opened.get(place.store, place.key);
    if (!unsaved.has(idOf(place))) remember(place, value);
  });
  return opened;
}

/** Reads all that is stored. If that fails, nothing is written either, so what is there comes to no harm. */
export async function restore(): Promise<void> {
  database = openAndRead();
  await database.catch((error: unknown) => (storageFailure.value = error));
}

/** Names a file by what it holds. */
export async function fingerprint(bytes: ArrayBuffer): Promise<string> {
  return new BigUint64Array(await crypto.subtle.digest('SHA-256', bytes)).slice(0, 2).join('-');
}
