// `npm run test:compilers`: compiles the modules that `npm run test:full` saved, as Safari and Firefox would.
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { MODULES } from './folders.js';

/** DXC runs under Wine and is slow, so it gets this many modules of each op, spread over its variants. */
const SAMPLES_PER_OP = 6;
const SHOWN_FAILURES = 40;

/** @param {string[]} names Sorted, and each starting with the name of its first op. */
function sampleOf(names) {
  /** @type {Map<string, string[]>} */
  const byOp = new Map();
  for (const name of names) {
    const [op] = name.split(/[_.]/);
    byOp.set(op, [...(byOp.get(op) ?? []), name]);
  }
  const spread = (/** @type {string[]} */ all) =>
    Array.from(
      { length: SAMPLES_PER_OP },
      (_, index) => all[Math.floor(((index + 0.5) * all.length) / SAMPLES_PER_OP)],
    );
  return new Set([...byOp.values()].flatMap(spread));
}

const names = existsSync(MODULES) ? readdirSync(MODULES).toSorted() : [];
if (names.length === 0) throw new Error('There are no modules to check. Run `npm run test:full` first.');
const sampled = process.argv.includes('--all') ? new Set(names) : sampleOf(names);
const workers = availableParallelism();
const shares = Array.from({ length: workers }, async (_, worker) => {
  const workerData = { names: names.filter((_name, index) => index % workers === worker), sampled };
  const [failures] = await once(
    new Worker(new URL('targets.js', import.meta.url), { workerData }),
    'message',
  );
  return /** @type {string[]} */ (failures);
});
const failures = (await Promise.all(shares)).flat();

for (const failure of failures.slice(0, SHOWN_FAILURES))
  console.log(failure.replace(/\s+/g, ' ').slice(0, 400));
console.log(
  `${names.length} modules went through wgslc and spirv-val, and ${sampled.size} of them through DXC.`,
);
const failed = new Set(failures.map((failure) => /\w+\.\w+\.json/.exec(failure)?.[0])).size;
console.log(`${names.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
