import { renameSync, writeFileSync } from 'node:fs';

/**
 * What `--out` holds.
 * @typedef {object} Run
 * @property {{ adapter: string, browser: string, openCl?: string }} machine
 * @property {import('../page/suite.ts').Settings} settings
 * @property {Record<string, { title: string, columns: Record<string, string>, summary?: string }>} tables
 * @property {Record<string, import('../page/suite.ts').Row[]>} results
 */

const SAVE_MS = 1000;

/**
 * Gives a function to call when `run` changes. The file is always whole, and at most a second behind.
 * @param {string | undefined} path
 * @param {Run} run
 */
export function saver(path, run) {
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  function write() {
    timer = undefined;
    if (!path) return;
    writeFileSync(`${path}.part`, `${JSON.stringify(run)}\n`);
    renameSync(`${path}.part`, path);
  }
  write();
  process.on('exit', write);
  return () => void (timer ??= setTimeout(write, SAVE_MS));
}
