import { expect, test } from 'vitest';
import { stripComments, stripSpaces } from '../../scripts/wgsl-plugin.ts';

test.each([
  ['  let a: u32 = f(b, c) * 2u;  // why', 'let a:u32=f(b,c)*2u;'],
  ['var v: vec4<f32> = a - -b;', 'var v:vec4<f32> =a - -b;'],
  ['a / *p & &q', 'a/ *p& &q'],
  ['let/* one /* two */\n // */a', 'let\na'],
  ['let/**/a // /* not a block\nb', 'let a\nb'],
])('%j shrinks to %j', (source, expected) => {
  expect(stripSpaces(stripComments(source))).toBe(expected);
});
