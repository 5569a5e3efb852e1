import { expect, test } from 'vitest';
import { unroll } from '../../scripts/wgsl-unroll.ts';
import { stripComments } from '../../src/core/shader.ts';
import included from './fixtures/included.wgsl';
import including from './fixtures/including.wgsl';

test.each([
  ['let/* one /* two */\n // */a', 'let\na'],
  ['let/**/a // /* not a block\nb', 'leta\nb'],
])('%j loses its comments and keeps its lines', (source, expected) => {
  expect(stripComments(source).replaceAll(' ', '')).toBe(expected);
});

test('a .wgsl file imports with its includes, and keeps its line numbers', () => {
  expect(including.file).toMatch(/fixtures\/including\.wgsl$/);
  expect(including.code.split('\n')[2].trim()).toBe('const TWO = ONE + 1;');
  expect(including.includes).toHaveLength(1);
  expect(including.includes[0]).toBe(included);
});

test('#unroll writes a loop out on the same lines', () => {
  expect(unroll('#unroll 2\nfor (var i = 1; i < N; i++) {\nf(i);}\ng();')).toBe(
    '\nconst_assert N <= 2 + 1; if (0 + 1 < N) { let i = i32(min(0 + 1, N - 1)); \nf(i); } if (1 + 1 < N) { let i = i32(min(1 + 1, N - 1));  f(i); }\ng();',
  );
  expect(() => unroll('#unroll 2\nwhile (true) {}')).toThrow(/needs/);
});
