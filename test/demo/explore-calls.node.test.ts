import { expect, test } from 'vitest';
import * as wgcv from 'wgcv';
import { ops } from 'wgcv/registry';
import { buildCall, parametersOf, startingValues } from '../../demo/explore/call.ts';
import { asRegistered, FIRST_KERNEL, kernelFrom, problemsIn } from '../../demo/explore/kernel.ts';
import { menuFor } from '../../demo/explore/operands.ts';
import { Script } from '../../demo/explore/script.ts';
import { namesMatching } from '../../demo/explore/search.ts';
import { setupOf } from '../../demo/explore/setups.ts';
import { spanOf } from '../../demo/explore/spans.ts';
import { context } from '../support/context.ts';

const size = { width: 48, height: 36 };
const bytes = Uint8Array.from({ length: 48 * 36 * 4 }, (_, index) =>
  index % 4 === 3 ? 255 : (index * 7) % 251,
);
const picture = wgcv.fromArray(context, bytes, { ...size, channels: 4, alpha: true });
const file = new File([], 'scan #2.png');
const callFor = (request) => buildCall(new Script(), request, picture);
const planOf = (image: wgcv.GpuImage) => wgcv.explain(image).map(({ name, tile }) => ({ name, tile }));
const printed = (value) =>
  JSON.stringify(value, (_, item) => (item instanceof wgcv.GpuImage ? String(item) : item));

/** Runs the code on show with only what it imports, and gives what it drew or logged. */
async function run(code: string) {
  let output: any;
  const library = {
    ...wgcv,
    createContext: () => context,
    load: (_: unknown, source: unknown) => (expect(source).toBe(file), picture),
    draw: (image: unknown) => (output = image),
  };
  const body = code.replace(/^import (.*) from 'wgcv';/, 'const $1 = library;');
  const picker = { files: [file], addEventListener: (_: string, chosen: () => void) => chosen() };
  const document = { createElement: () => picker, body: { append() {} } };
  const console = { log: (value: unknown) => (output = value) };
  const AsyncFunction = run.constructor as FunctionConstructor;
  await new AsyncFunction('library', 'document', 'console', body)(library, document, console);
  return output;
}

test.each(Object.keys(ops))('%s starts from a call that plans, and its code does the same', async (name) => {
  const op = ops[name];
  const call = callFor({ op, edits: {} });
  const output = await run(call.code);
  if (call.numbers) expect(printed(output)).toBe(printed(await call.numbers));
  else if (name === 'calcHist') expect(output).toEqual(await wgcv.read(call.images.result));
  else expect(planOf(output)).toEqual(planOf(call.shown));
  expect(call.shown.depth).not.toBe('f64');

  for (const [key, param] of parametersOf(op)) {
    const { min, max, step } = spanOf(key, param, size);
    expect(max - min, key).toBeGreaterThanOrEqual(step);
    if (call.numbers) continue;
    for (const choice of Object.keys(menuFor(name, key, param) ?? {})) {
      for (const gray of [false, true]) wgcv.explain(callFor({ op, gray, edits: { [key]: choice } }).shown);
    }
  }
  if (!call.numbers) wgcv.explain(callFor({ op, gray: true, edits: {} }).shown);
});

test.each(Object.keys(ops).filter((name) => !ops[name].resolves))(
  '%s takes its sliders to both ends',
  (name) => {
    const op = ops[name];
    const start = startingValues({ op, edits: {} }, picture);
    for (const [key, param] of parametersOf(op)) {
      if (!param.slider && !['f32', 'i32', 'u32', 'size', 'pair'].includes(param.type)) continue;
      const { min, max } = spanOf(key, param, size);
      for (const end of [min, max]) {
        const edits = { [key]: end, ...setupOf(name).follow?.(key, { ...start, [key]: end }, size) };
        expect.soft(() => callFor({ op, edits }), `${key} at ${end}`).not.toThrow();
      }
    }
  },
);

test.each(['connectedComponents', 'divide', 'multiply', 'slice', 'crop', 'resize', 'blendLinear', 'dft'])(
  '%s starts with a picture that is neither black nor white',
  async (name) => {
    const { shown } = callFor({ op: ops[name], edits: {} });
    const { mean, stdDev } = await wgcv.meanStdDev(shown);
    expect(stdDev[0]).toBeGreaterThan(0);
    if (shown.depth === 'u8') expect(Math.abs(mean[0] - 128)).toBeLessThan(100);
  },
);

test.each([
  ['histogram', ['calcHist', 'equalizeHist']],
  ['gray', ['cvtColor']],
  ['Grey', ['cvtColor']],
  [' gaussian  blur', ['gaussianBlur']],
  ['blur', ['blur', 'gaussianBlur', 'medianBlur']],
  ['cv.bitwise_and', ['bitwiseAnd']],
])('a search for “%s” starts with %s', (query, names) => {
  expect(namesMatching(query).slice(0, names.length)).toEqual(names);
});

test('the code gives the same pixels, with text that needs escaping', async () => {
  const kernel = kernelFrom('// `${a}` \\n\n' + FIRST_KERNEL);
  for (const request of [
    { op: ops.lut, edits: {} },
    { op: ops.lut, edits: { table: 'Four levels' } },
    { op: asRegistered(kernel), kernel, edits: { amount: 0.25 } },
  ]) {
    const { code, shown } = callFor(request);
    expect(await wgcv.read(await run(code))).toEqual(await wgcv.read(shown));
  }
});

test('a fault in a kernel is placed at its line', async () => {
  expect(await problemsIn(FIRST_KERNEL, picture)).toEqual([]);
  expect(await problemsIn(`/* a\n\n */\n${FIRST_KERNEL.replace('255 - color', 'nothing')}`, picture)).toEqual(
    [{ line: 6, message: expect.stringContaining('nothing') }],
  );
  expect(await problemsIn('', picture)).toEqual([
    { message: expect.stringContaining('must define fn pixel') },
  ]);
});
