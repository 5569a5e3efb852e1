// Installs the dependencies unless node_modules already holds the lockfile's versions.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './run.js';

/** @param {string} path */
function readJson(path) {
  return existsSync(join(ROOT, path)) ? JSON.parse(readFileSync(join(ROOT, path), 'utf8')) : undefined;
}

const stale = Object.entries(readJson('package-lock.json').packages).some(
  ([path, { version, optional }]) =>
    path && !optional && readJson(`${path}/package.json`)?.version !== version,
);
if (stale && !run('npm ci --include=dev --no-audit --no-fund')) process.exit(1);
