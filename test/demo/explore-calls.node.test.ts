import { expect, test } from 'vitest';
import * as wgcv from 'wgcv';
import { ops } from 'wgcv/registry';
import { buildCall, parametersOf } from '../../demo/explore/call.ts';
import { asRegistered, FIRST_KERNEL, kernelFrom, problemsIn } from '../../demo/explore/kernel.ts';
import { menuFor } from '../../demo/explore/operands.ts';
import { spanOf } from '../../demo/explore/spans.ts';
import { context } from '../support/context.ts';

const size = { width: 48, height: 36 };
const bytes = Uint8Array.from({ length: 48 * 36 * 4 }, (_, index) =>
  index % 4 === 3 ? 255 : (index * 7) % 251,
);
const picture = wgcv.fromArray(context, bytes, { ...size, channels: 4, alpha: true });
const fileName = "it's a \\ photo.png";
const planOf = (image: wgcv.GpuImage) => wgcv.explain(image).map(({ name, tile }) => ({ name, tile }));

/** Runs the code on show with only what it imports, and gives what it drew or logged. */
async function run(code: string) {
  let output: any;
  const library = {
    ...wgcv,
    createContext: () => context,
    load: (_: unknown, name: string) => (expect(name).toBe(fileName), picture),
    draw: (image: unknown) => (output = image),
  };
  const body = code.replace(/^import (.*) from 'wgcv';/, 'const $1 = library;');
  const document = { createElement() {}, body: { append() {} } };
  const console = { log: (value: unknown) => (output = value) };
  const AsyncFunction = run.constructor as FunctionConstructor;
  await new AsyncFunction('library', 'document', 'console', body)(library, document, console);
  return output;
}

test.each(Object.keys(ops))('%s starts from a call that plans, and its code does the same', async (name) => {
  const op = ops[name];
  const call = buildCall({ op, edits: {}, fileName }, picture);
  const output = await run(call.code);
  if (call.numbers) expect(output).toEqual(await call.numbers);
  else if (name === 'calcHist') expect(output).toEqual(await wgcv.read(call.images.result));
  else expect(planOf(output)).toEqual(planOf(call.shown));
  expect(call.shown.depth).not.toBe('f64');

  for (const [key, param] of parametersOf(op)) {
    const { min, max, step } = spanOf(key, param, size);
    expect(max - min, key).toBeGreaterThanOrEqual(step);
    if (call.numbers) continue;
    for (const choice of Object.keys(menuFor(key, param) ?? {})) {
      for (const gray of [false, true])
        wgcv.explain(buildCall({ op, gray, edits: { [key]: choice } }, picture).shown);
    }
  }
  if (!call.numbers) wgcv.explain(buildCall({ op, gray: true, edits: {} }, picture).shown);
});

test('the code gives the same pixels, with text that needs escaping', async () => {
  const kernel = kernelFrom('// `${a}` \\n\n' + FIRST_KERNEL);
  for (const request of [
    { op: ops.lut, edits: {} },
    { op: ops.lut, edits: { table: 'Four levels' } },
    { op: asRegistered(kernel), kernel, edits: { amount: 0.25 } },
  ]) {
    const { code, shown } = buildCall({ ...request, fileName }, picture);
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
