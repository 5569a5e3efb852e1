import { expect, test } from 'vitest';
import { shortenLocals, stripSpaces } from '../../scripts/wgsl-minify.ts';
import { stripComments } from '../../src/core/shader.ts';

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
