// Shares cases among browsers. They prepare at the same time, and are timed one by one while none prepares.
import { setTimeout as sleep } from 'node:timers/promises';

/** @typedef {import('../page/suite.ts').Row} Row */
/** @typedef {import('./browser.js').Browser} Browser */

/** A case that takes longer to prepare is in the compiler, not on the GPU, so others do not wait for it. */
const PATIENCE_MS = 3000;
const POLL_MS = 10;

/** @param {Row} label */
const kernelOf = ({ format, name }) => `${String(format)} ${String(name)}`;
/** @param {Row} label */
const stageOf = ({ size, view }) => `${String(size)} ${String(view)}`;

/**
 * Each browser's cases, in stages that have the same inputs. An op in one format stays in one browser, to be
 * compiled once, and a browser gets as few formats as possible.
 * @param {Row[]} labels
 * @param {number} count
 */
function deal(labels, count) {
  const kernels = [...new Set(labels.map(kernelOf))].toSorted();
  const owners = new Map(kernels.map((kernel, at) => [kernel, Math.floor((at * count) / kernels.length)]));
  /** @type {number[][][]} */
  const shares = Array.from({ length: count }, () => []);
  let stage = -1;
  labels.forEach((label, index) => {
    if (index === 0 || stageOf(label) !== stageOf(labels[index - 1])) stage++;
    (shares[owners.get(kernelOf(label)) ?? 0][stage] ??= []).push(index);
  });
  return shares.map((stages) => stages.filter(Boolean));
}

/**
 * @param {Browser[]} browsers
 * @param {{ suite: string, labels: Row[], baseline?: number, stopAfterMs: number }} work
 * @param {(row: Row) => void} record
 */
export async function runCases(browsers, { suite, labels, baseline, stopAfterMs }, record) {
  /** @type {Map<Browser, number>} When each began the case that it is preparing. */
  const preparing = new Map();
  /** @type {Set<Promise<unknown>>} The turns that are running or queued. */
  const turns = new Set();
  /** @type {Set<string>} Kernels that hung or crashed a browser, and are not tried again. */
  const broken = new Set();
  /** @param {number} index */
  const wanted = (index) => performance.now() < stopAfterMs && !broken.has(kernelOf(labels[index]));

  /** @type {(index: number, error: Error) => void} */
  function abandon(index, error) {
    broken.add(kernelOf(labels[index]));
    record({ ...labels[index], error: error.message });
  }

  /** @type {(browser: Browser, stage: number[]) => Promise<number[]>} Gives the cases that are ready. */
  async function prepare(browser, stage) {
    const ready = [];
    for (const index of stage) {
      while (turns.size > 0) await sleep(POLL_MS);
      if (!wanted(index)) continue;
      preparing.set(browser, performance.now());
      const outcome = await browser.call('prepare', suite, index).catch(async (error) => {
        abandon(index, error);
        await browser.restart();
        return 'skip';
      });
      if (!outcome) ready.push(index);
      else if (outcome !== 'skip') record({ ...labels[index], ...outcome });
    }
    preparing.delete(browser);
    return ready;
  }

  /** @type {(browser: Browser, ready: number[]) => Promise<number[] | undefined>} After a crash, gives the cases left. */
  async function measure(browser, ready) {
    for (const [at, index] of ready.entries()) {
      if (!wanted(index)) continue;
      try {
        record({ ...labels[index], ...(await browser.call('measure', suite, index, baseline)) });
      } catch (error) {
        abandon(index, /** @type {Error} */ (error));
        return ready.slice(at + 1);
      }
    }
    return undefined;
  }

  /** @type {(browser: Browser, stage: number[]) => Promise<void>} */
  async function runStage(browser, stage) {
    const ready = await prepare(browser, stage);
    while ([...preparing.values()].some((since) => performance.now() - since < PATIENCE_MS))
      await sleep(POLL_MS);
    const turn = Promise.all(turns).then(() => measure(browser, ready));
    turns.add(turn);
    const left = await turn;
    turns.delete(turn);
    if (!left) return;
    await browser.restart();
    await runStage(browser, left);
  }

  const outcomes = await Promise.allSettled(
    deal(labels, browsers.length).map(async (stages, at) => {
      for (const stage of stages) await runStage(browsers[at], stage);
    }),
  );
  for (const outcome of outcomes) {
    if (outcome.status === 'rejected')
      record({ name: 'the rest of one browser’s cases', error: String(outcome.reason) });
  }
}
