import fc from 'fast-check';
import { expect, it } from 'vitest';
import { foldRange } from '../../src/core/border.ts';

function reflect(position, size, repeat) {
  if (size === 1) return 0;
  while (position < 0 || position >= size) {
    position = position < 0 ? -position - repeat : 2 * (size - 1) + repeat - position;
  }
  return position;
}

it('finds exactly the range that a reflected read touches', () => {
  const [start, length] = [fc.integer({ min: -40, max: 40 }), fc.integer({ min: 1, max: 12 })];
  const property = fc.property(start, length, length, fc.boolean(), (first, count, size, repeats) => {
    const touched = Array.from({ length: count }, (_, n) => reflect(first + n, size, Number(repeats)));
    const range = foldRange(first, first + count - 1, size, repeats ? 'reflect' : 'reflect101');
    expect(range).toEqual([Math.min(...touched), Math.max(...touched)]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
