import { expect, it } from 'vitest';
import { compare, convertTo, inRange, log, max, min, read, runKernel, exp, pow, sqrt, threshold } from 'wgcv';
import { defaultBudget } from '../../src/gpu/budget.ts';
import { expandAliases } from '../../src/wgsl/aliases.ts';
import { clampIndexes } from '../../src/wgsl/bounds.ts';
import { context } from '../support/context.ts';
import { upload } from '../support/host.ts';

const row = (data) => upload({ data, width: data.length, height: 1, channels: 1, depth: undefined });
const values = async (image) => Array.from<number>(await read<any>(image));

it.each([
  ['alias A = array<B, 2>;\nalias B = u32;\nvar<private> x: A;', '\n\nvar<private> x: array<u32, 2>;'],
  ['alias A = array<u32,2>;fn f(s:S){let a:A=A(s.A);}', 'fn f(s:S){let a:array<u32,2> =array<u32,2>(s.A);}'],
  ['alias A = u32; fn f() { let A = 1; }', 'alias A = u32; fn f() { let A = 1; }'],
  [
    'const N = 2; alias A = array<u32, N>; fn f(N: u32) {}',
    'const N = 2; alias A = array<u32, N>; fn f(N: u32) {}',
  ],
])('writes out the aliases of %j where that is safe', (code, expected) => {
  expect(expandAliases(code)).toBe(expected);
});

it('keeps the type names of users’ kernels, and their own aliases', async () => {
  const source = `#include <wgcv>
    alias Pair = array<src_Pixel, 2>;
    @compute fn main(@builtin(global_invocation_id) id: vec3u) {
      let pair = Pair(src_load(vec2i(id.xy)), src_Pixel(1));
      dst_store(vec2i(id.xy), pair[0] + pair[1]);
    }`;
  const src = row(Uint8Array.of(1, 2));
  const { outputs } = await runKernel(context, { source, args: { src, dst: { like: src } }, global: [2, 1] });
  expect(await values(outputs.dst)).toEqual([2, 3]);
});

it('clamps each index into a binding, and no other', () => {
  expect(clampIndexes('a[b[a[0]]][1] + s.a[2]', new Set(['a']))).toBe(
    'a[min(u32(b[a[min(u32(0), arrayLength(&a) - 1)]]), arrayLength(&a) - 1)][1] + s.a[2]',
  );
});

it('orders NaN, infinities and subnormals as IEEE does', async () => {
  const floats = Float32Array.of(NaN, -Infinity, -1e-42, -0, 0, 1e-42, 1, Infinity);
  const image = row(floats);
  const mask = (test) => Array.from(floats, (value) => (test(value) ? 255 : 0));
  expect(await values(threshold(image, { thresh: 0, maxval: 255 }))).toEqual(mask((v) => v > 0));
  expect(await values(threshold(image, { thresh: 0, maxval: 255, type: 'binary-inv' }))).toEqual(
    mask((v) => v <= 0),
  );
  expect(await values(compare(image, 0, { op: '==' }))).toEqual(mask((v) => v === 0));
  expect(await values(compare(image, 0, { op: '<' }))).toEqual(mask((v) => v < 0));
  expect(await values(compare(image, image, { op: '!=' }))).toEqual(mask(Number.isNaN));
  expect(await values(inRange(image, { lower: 0, upper: 1 }))).toEqual(mask((v) => v >= 0 && v <= 1));
  expect(await values(min(image, 0))).toEqual([0, ...floats.subarray(1, 5), 0, 0, 0]);
  expect(await values(max(image, 0))).toEqual([0, 0, 0, ...floats.subarray(3)]);
  expect((await values(sqrt(image))).slice(0, 3)).toEqual([NaN, NaN, NaN]);
  expect((await values(pow(image, { power: 1.5 }))).slice(0, 3)).toEqual([NaN, NaN, NaN]);
  expect(await values(exp(image))).toHaveProperty('0', NaN);
  expect((await values(log(image))).slice(0, 5)).toEqual([NaN, NaN, NaN, -Infinity, -Infinity]);
  expect(await values(convertTo(image, { depth: 'u8', scale: 1 }))).toEqual([0, 0, 0, 0, 0, 0, 1, 255]);
});

const SAFARI =
  'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/26.0 Safari/605.1.15';
it.each([
  ['an iPhone', { userAgent: 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) Mobile/15E148' }, 512],
  ['an iPad', { userAgent: SAFARI, maxTouchPoints: 5 }, 512],
  ['a worker that may be an iPad’s', { userAgent: SAFARI }, 512],
  ['a Mac', { userAgent: SAFARI, maxTouchPoints: 0 }, 1024],
  ['a small Android', { userAgent: 'Mozilla/5.0 (Linux; Android 10; K) Chrome/150', deviceMemory: 1 }, 256],
  ['a server', {}, 1024],
])('gives %s a budget that it survives', (_, machine, mebibytes) => {
  expect(defaultBudget(machine)).toBe(mebibytes * 2 ** 20);
});
