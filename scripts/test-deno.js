// Runs the op tests, or the files named, on Deno's WebGPU: wgpu and naga, which Firefox uses too.
import { spawnSync } from 'node:child_process';
import { fromConda } from './conda.js';
import { ROOT } from './run.js';

const deno = process.env.DENO || fromConda('deno', 'bin/deno', 'set DENO to the path of a Deno 2 binary');
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project=deno'];
const reporters = ['--reporter=default', '--reporter=./scripts/count-reporter.js'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : ['test/ops', 'test/tooling/platform'];

const { error, status } = spawnSync(deno, ['run', '-A', '--no-lock', ...vitest, ...reporters, ...chosen], {
  cwd: ROOT,
  stdio: 'inherit',
  // Unlike the flag, the variable reaches vitest's workers.
  env: { ...process.env, DENO_UNSTABLE_WEBGPU: '1', DENO_NO_UPDATE_CHECK: '1' },
});
if (error) throw error;
process.exitCode = status ?? 1;
