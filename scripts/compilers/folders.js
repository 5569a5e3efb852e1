import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../run.js';

/** Where install.sh puts the compilers. */
export const TOOLS = join(ROOT, '.cache', 'compilers');
/** The modules that the last run of the Node tests compiled. */
export const MODULES = join(ROOT, '.cache', 'modules');

/** Vitest calls this before the Node tests. */
export function setup() {
  rmSync(MODULES, { recursive: true, force: true });
  mkdirSync(MODULES, { recursive: true });
}
