import { expect, test } from 'vitest';
import { shortenGlobals, shortenLocals, stripSpaces } from '../../scripts/wgsl-minify.ts';
import { unroll } from '../../scripts/wgsl-unroll.ts';
import { stripComments } from '../../src/core/shader.ts';
import included from './fixtures/included.wgsl';
import including from './fixtures/including.wgsl';

test.each([
  ['  let a: u32 = f(b, c) * 2u;  // why', 'let a:u32=f(b,c)*2u;'],
  ['var v: vec4<f32> = a - -b;', 'var v:vec4<f32> =a- -b;'],
  ['a / *p & &q', 'a/ *p& &q'],
  ['let/* one /* two */\n // */a', 'let\na'],
  ['let/**/a // /* not a block\nb', 'let a\nb'],
])('%j shrinks to %j', (source, expected) => {
  expect(stripSpaces(stripComments(source))).toBe(expected);
});

test.each([
  ['fn f(size: S) { return size.size + e; }', 'fn f(t: S) { return t.size + e; }'],
  ['fn f() { let min = min(1, 2); g(min); }', 'fn f() { let e = min(1, 2); g(e); }'],
  [
    'fn f() { for (var row = 0; row < 2; row++) { let v = row; } row(); }',
    'fn f() { for (var e = 0; e < 2; e++) { let t = e; } row(); }',
  ],
  [
    'struct S { at: i32 } fn f(@builtin(id) id: u32, at: S) { g(id, at); }',
    'struct S { at: i32 } fn f(@builtin(id) e: u32, t: S) { g(e, t); }',
  ],
])('the locals of %j get short names', (source, expected) => {
  expect(shortenLocals(source)).toBe(expected);
});

test('a .wgsl file imports with its includes, and keeps its line numbers', () => {
  expect(including.file).toMatch(/fixtures\/including\.wgsl$/);
  expect(including.code.split('\n')[2].trim()).toBe('const TWO = ONE + 1;');
  expect(including.includes).toHaveLength(1);
  expect(including.includes[0]).toBe(included);
});

test('declarations get short names across files, unless the host names them', () => {
  const files = ['fn helper() {}\nconst SIZE = 1;', 'fn main() { helper(SIZE); }'];
  expect(shortenGlobals(files, 'main SIZE')).toEqual([
    'fn Ee() {}\nconst SIZE = 1;',
    'fn main() { Ee(SIZE); }',
  ]);
});

test('#unroll writes a loop out on the same lines', () => {
  expect(unroll('#unroll 2\nfor (var i = 1; i < N; i++) {\nf(i);}\ng();')).toBe(
    '\nconst_assert N <= 2 + 1; if (0 + 1 < N) { let i = i32(min(0 + 1, N - 1)); \nf(i); } if (1 + 1 < N) { let i = i32(min(1 + 1, N - 1));  f(i); }\ng();',
  );
  expect(() => unroll('#unroll 2\nwhile (true) {}')).toThrow(/needs/);
});
