import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * Runs a fixed command line in the project's root, and tells whether it succeeded.
 * @param {string} command
 * @returns {boolean}
 */
export function run(command) {
  return spawnSync(command, { cwd: ROOT, shell: true, stdio: 'inherit' }).status === 0;
}
