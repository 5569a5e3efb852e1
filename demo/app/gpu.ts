import { signal, type Signal } from '@preact/signals';
import { createContext, type Context } from 'wgcv';
import { hasCode, messageOf } from './messages.ts';

/** Why there is no GPU to work with. */
export interface Outage {
  readonly kind: 'unavailable' | 'lost';
  readonly detail: string;
}

/** Recovery stops at this many losses in a minute: the edit itself may be what the GPU cannot bear. */
const MAX_LOSSES = 3;
const LOSS_WINDOW_MS = 60_000;

/** Replaced after a lost device. */
export const gpu: Signal<Context | undefined> = signal();
export const connecting: Signal<boolean> = signal(true);
export const outage: Signal<Outage | undefined> = signal();

let connection: Promise<Context>;
let lossTimes: number[] = [];

function recover(error: Error): void {
  const now = performance.now();
  lossTimes = [...lossTimes.filter((time) => now - time < LOSS_WINDOW_MS), now];
  if (lossTimes.length < MAX_LOSSES) void connect();
  else outage.value = { kind: 'lost', detail: error.message };
}

/** Makes a context: at the start, and again after a lost device. */
export async function connect(): Promise<void> {
  connecting.value = true;
  try {
    connection = createContext();
    const context = await connection;
    void context.lost.then(recover);
    gpu.value = context;
    outage.value = undefined;
  } catch (error) {
    outage.value = { kind: gpu.peek() ? 'lost' : 'unavailable', detail: messageOf(error) };
  }
  connecting.value = false;
}

/** Does some work, and does it again from the start if the GPU restarts under it. */
export async function withGpu<T>(work: (context: Context) => Promise<T>): Promise<T> {
  const used = connection;
  const context = await used;
  try {
    return await work(context);
  } catch (error) {
    if (hasCode(error, 'lost')) await context.lost;
    if (used === connection) throw error;
    return withGpu(work);
  }
}
