import { crop, GpuImage, keep, profile, read, type Context } from 'wgcv';
import type { PassTime } from './suite.ts';

/** Long enough that the one wait in it is negligible. */
const ROUND_MS = 35;
const ROUNDS = 3;
const HOST_ROUNDS = 9;
/** Calls to a submit. Submitting as it goes lets the GPU work while the host records. */
const BATCH = 32;
/** A call this slow is timed once. */
const SLOW_MS = 200;

/** One call of an op, which gives an image, several, or a promise. */
export type Call = () => unknown;

export interface Timing {
  readonly ms: number;
  /** The page's own time for a call, in microseconds. */
  readonly hostUs: number;
}

/** The images in a value, however deep in arrays and plain objects. */
export function imagesIn(value: unknown): GpuImage[] {
  if (value instanceof GpuImage) return [value];
  return isContainer(value) ? Object.values(value).flatMap(imagesIn) : [];
}

export function isContainer(value: unknown): value is object {
  return Array.isArray(value) || (value as object | undefined)?.constructor === Object;
}

async function round(context: Context, calls: readonly Call[], count: number): Promise<Timing> {
  const start = performance.now();
  let hostMs = 0;
  for (let done = 0; done < count;) {
    const batchStart = performance.now();
    const pending: Promise<unknown>[] = [];
    for (const end = Math.min(count, done + BATCH); done < end; done++) {
      const result = calls[done % calls.length]();
      if (result instanceof GpuImage) keep(result).dispose();
      else if (result instanceof Promise) pending.push(result);
      else for (const image of keep(imagesIn(result))) image.dispose();
    }
    // The library submits in a microtask.
    await Promise.resolve();
    hostMs += performance.now() - batchStart;
    if (pending.length > 0) await Promise.all(pending);
  }
  await context.finish();
  return { ms: (performance.now() - start) / count, hostUs: (1000 * hostMs) / count };
}

/** `keep` holds its errors back until the pixels are used, and work that failed would look quick. */
export async function runOnce(call: Call): Promise<void> {
  const kept = keep(imagesIn(await call()));
  try {
    await read(kept.map((image) => crop(image, { x: 0, y: 0, width: 1, height: 1 })));
  } finally {
    for (const image of kept) image.dispose();
  }
}

/** The best time of one call, over a few rounds that rotate through `calls`. */
export async function timeCalls(context: Context, calls: readonly Call[]): Promise<Timing> {
  await runOnce(calls[0]);
  let count = 1;
  let best = await round(context, calls, count);
  if (best.ms > SLOW_MS) return best;
  while (best.ms * count < ROUND_MS / 4) best = await round(context, calls, (count *= 4));
  count = Math.ceil(ROUND_MS / best.ms);
  let ms = Infinity;
  for (let index = 0; index < ROUNDS; index++) ms = Math.min(ms, (await round(context, calls, count)).ms);
  // In a long round the library may put calls off until the GPU catches up, which hides their host time.
  const burst = Math.min(BATCH, Math.ceil(count / 8));
  let hostUs = Infinity;
  for (let index = 0; index < ROUNDS; index++)
    hostUs = Math.min(hostUs, (await round(context, calls, burst)).hostUs);
  return { ms, hostUs };
}

/**
 * The GPU's own time for one call's passes, since one wait can take longer than a short round. A call that
 * reads back has no passes to time, so it gets one batch by the clock.
 */
export async function timeQuickly(context: Context, calls: readonly Call[]): Promise<Pick<Timing, 'ms'>> {
  const passes = await passesOf(calls[0]);
  if (passes.length === 0) return { ms: (await round(context, calls, BATCH)).ms };
  return { ms: passes.reduce((sum, pass) => sum + pass.ms, 0) };
}

/** The medians of long rounds, for calls so small that the host is the slower side. */
export async function timeHost(context: Context, calls: readonly Call[]): Promise<Timing> {
  // This also gives the JavaScript engine time to optimise.
  const count = Math.ceil(ROUND_MS / (await timeCalls(context, calls)).ms);
  const rounds: Timing[] = [];
  while (rounds.length < HOST_ROUNDS) rounds.push(await round(context, calls, count));
  const median = (key: keyof Timing): number =>
    rounds.map((each) => each[key]).toSorted((a, b) => a - b)[HOST_ROUNDS >> 1];
  return { ms: median('ms'), hostUs: median('hostUs') };
}

/** The best of a few runs of something that waits for itself, in milliseconds. */
export async function bestOf(runs: number, run: () => unknown): Promise<number> {
  let best = Infinity;
  for (let index = 0; index < runs; index++) {
    const start = performance.now();
    await run();
    best = Math.min(best, performance.now() - start);
    if (best > SLOW_MS) break;
  }
  return best;
}

/** The median time of something that waits for itself, in milliseconds, after a run to warm it up. */
export async function medianOf(runs: number, run: () => Promise<unknown>): Promise<number> {
  await run();
  const times: number[] = [];
  while (times.length < runs) times.push(await bestOf(1, run));
  return times.toSorted((a, b) => a - b)[runs >> 1];
}

/** The longest that the page goes without a turn while something runs, in milliseconds. */
export async function longestBlock(run: () => Promise<unknown>): Promise<number> {
  const { port1, port2 } = new MessageChannel();
  let [last, longest] = [performance.now(), 0];
  const turn = (): void => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
    port2.postMessage(0);
  };
  port1.addEventListener('message', turn);
  port1.start();
  turn();
  await run();
  turn();
  port1.close();
  return longest;
}

/** The call's passes, with those of one name added up. */
export async function passesOf(call: Call): Promise<PassTime[]> {
  const images = imagesIn(await call());
  const passes = images.length > 0 ? await profile(images) : [];
  return [...Map.groupBy(passes, (pass) => pass.name)].map(([name, group]) => ({
    name,
    count: group.length,
    ms: group.reduce((sum, pass) => sum + pass.ms, 0),
  }));
}

export function timeCopy(context: Context, images: readonly GpuImage[]): Promise<Timing> {
  return timeCalls(
    context,
    images.map((image) => () => image),
  );
}

export function geometricMean(ratios: readonly number[]): number {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}
