// Runs the tests of ops, I/O and kernels, or the files named, on Deno's WebGPU: wgpu and naga, which Firefox uses too.
import { spawnSync } from 'node:child_process';
import { fromConda } from './conda.js';
import { ROOT } from './run.js';

const deno = process.env.DENO || fromConda('deno', 'bin/deno', 'set DENO to the path of a Deno 2 binary');
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project=deno'];
const reporters = ['--reporter=default', '--reporter=./scripts/count-reporter.js'];
const chosen =
  process.argv.length > 2
    ? process.argv.slice(2)
    : ['test/ops', 'test/io', 'test/kernel', 'test/tooling/platform'];

const { error, status } = spawnSync(deno, ['run', '-A', '--no-lock', ...vitest, ...reporters, ...chosen], {
  cwd: ROOT,
  stdio: 'inherit',
  // Unlike the flag, the variable reaches vitest's workers. Left to choose, wgpu falls back to OpenGL.
  env: {
    ...process.env,
    DENO_UNSTABLE_WEBGPU: '1',
    DENO_WEBGPU_BACKEND: 'vulkan',
    DENO_NO_UPDATE_CHECK: '1',
  },
});
if (error) throw error;
process.exitCode = status ?? 1;
