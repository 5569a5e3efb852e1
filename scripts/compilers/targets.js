// A worker of check.js: puts its share of the modules through each browser's compilers.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { translate } from 'naga-wasm';
import { MODULES, TOOLS } from './folders.js';

const DXC_BATCH = 100;
/** Metal takes WebKit's spelling of the least i32 for a `long`, so it is safe only in a vector's constructor. */
const BARE_LEAST_I32 = /(?<!vec<int, \d>\([-\d, ]*)-2147483648(?![.\d])/;

/** @type {{ names: string[], sampled: Set<string> }} */
const { names, sampled } = workerData;
const scratch = mkdtempSync(join(TOOLS, 'work-'));

/** @type {(command: string, ...args: string[]) => string} */
const run = (command, ...args) =>
  execFileSync(command, args, {
    cwd: TOOLS,
    stdio: 'pipe',
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: { ...process.env, WINEPREFIX: join(TOOLS, 'wine'), WINEDEBUG: '-all' },
  });

/** @type {(name: string, contents: string | NodeJS.ArrayBufferView) => string} */
function saved(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return `${basename(scratch)}/${name}`;
}

/**
 * The module as a pipeline specialises it, since these tools take no overrides.
 * @param {string} name
 * @returns {{ source: string, entryPoint: string }}
 */
function specialised(name) {
  const { code, constants, entryPoint } = JSON.parse(readFileSync(join(MODULES, name), 'utf8'));
  const declaration = /(?:@id\((\d+)\)\s*)?\boverride\s+(\w+)\s*(?::\s*(\w+))?\s*(?:=([^;]*))?;/g;
  const source = String(code).replace(declaration, (_, id, key, type, fallback) => {
    const value = constants[id ?? key];
    const isBool = type === 'bool' || /true|false/.test(fallback);
    const literal = value === undefined ? fallback : isBool ? Boolean(value) : value;
    return `const ${key}${type ? `: ${type}` : ''} = ${literal};`;
  });
  return { source, entryPoint };
}

/** @type {(source: string, to: string, options?: object) => any} */
function naga(source, to, options) {
  const output = translate(/** @type {any} */ ({ from: 'wgsl', to, source, options }));
  return /** @type {any} */ (output).code ?? output;
}

/** @type {string[]} */
const failures = [];
/** @type {string[]} */
const forDxc = [];
for (const name of names) {
  const { source, entryPoint } = specialised(name);
  const checks = {
    Safari() {
      // wgslc writes Metal but cannot compile it, so the known faults are looked for in the text.
      if (/\balias\s/.test(source)) throw new Error('it declares an alias');
      const metal = run('./wgslc', '--dump-generated-code', saved('module.wgsl', source), entryPoint);
      if (!metal.includes('[[kernel]]')) throw new Error('no Metal was written');
      if (BARE_LEAST_I32.test(metal)) throw new Error('it has the least i32 as a scalar');
    },
    'Firefox on Vulkan': () => run('spirv-val', saved('module.spv', naga(source, 'spirv'))),
    'Firefox on Metal': () => sampled.has(name) && naga(source, 'msl', { langVersion: [2, 4] }),
    'Firefox on Windows': () =>
      sampled.has(name) &&
      entryPoint === 'main' &&
      forDxc.push(saved(name, naga(source, 'hlsl', { shaderModel: '6_0' }))),
  };
  for (const [target, check] of Object.entries(checks)) {
    try {
      check();
    } catch (/** @type {any} */ error) {
      failures.push(`${target} refuses ${name}: ${error.stderr || error.formatted || error.message}`);
    }
  }
}
while (forDxc.length > 0) {
  const refusals = run('wine', 'dxc.exe', ...forDxc.splice(0, DXC_BATCH))
    .split('REFUSED ')
    .slice(1);
  failures.push(...refusals.map((refusal) => `DXC refuses ${refusal}`));
}
rmSync(scratch, { recursive: true });
// oxlint-disable-next-line require-post-message-target-origin -- this is no window
parentPort?.postMessage(failures);
