import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './run.js';

/**
 * The path of a file in a conda-forge package, which is installed under .cache on first use.
 * @param {string} name
 * @param {string} file
 * @param {string} otherwise How to do without micromamba.
 * @returns {string}
 */
export function fromConda(name, file, otherwise) {
  const prefix = join(ROOT, '.cache', name.replace(/^mesa-/, ''));
  const path = join(prefix, file);
  if (existsSync(path)) return path;
  const args = ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', name];
  const { error, status } = spawnSync('micromamba', args, { stdio: 'inherit' });
  if (status === 0) return path;
  throw new Error(
    `These tests need conda-forge's ${name}, and micromamba ${error ? 'is not on PATH' : 'failed to install it'}. ` +
      `Install micromamba, or ${otherwise}.`,
  );
}
