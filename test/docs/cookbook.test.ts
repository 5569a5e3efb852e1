import { expect } from 'vitest';
import { load, read } from 'wgcv';
import examples from '../../docs/cookbook.md?examples';
import { gpu, photo } from '../support/doc-scope.ts';
import { testExamples } from '../support/docs.ts';

async function pixelAt(image, x: number, y: number): Promise<number[]> {
  const first = 4 * (y * image.width + x);
  return [...(await read(image))].slice(first, first + 4);
}

testExamples(examples, {
  async 'Develop a photo'({ toned, developed }) {
    const [darkGrey] = await pixelAt(toned, 0, 1);
    expect(darkGrey).toBeGreaterThan(45 / 255);
    expect(darkGrey).toBeLessThan(0.5);
    expect(developed).toMatchObject({ width: 3, height: 2, depth: 'f32' });
  },
  async 'Edit one part'({ lit }) {
    expect(await pixelAt(lit, 1, 0)).toEqual(await pixelAt(photo, 1, 0));
    expect((await pixelAt(lit, 2, 1))[0]).toBeLessThan(60);
  },
  async 'Remove a spot'({ cleared }) {
    for (const y of [0, 1]) {
      const sides = [await pixelAt(photo, 0, y), await pixelAt(photo, 2, y)];
      expect([await pixelAt(cleared, 0, y), await pixelAt(cleared, 2, y)]).toEqual(sides);
      expect(await pixelAt(cleared, 1, y)).not.toEqual(await pixelAt(photo, 1, y));
    }
  },
  async 'Add a watermark with a shadow'({ mark, shadow, pad, marked }) {
    expect(await pixelAt(mark, pad, pad)).toEqual([255, 255, 255, 255]);
    expect(await pixelAt(shadow, pad, pad)).toEqual([0, 0, 0, 255]);
    expect((await pixelAt(shadow, 0, 0))[3]).toBe(0);
    expect(await pixelAt(marked, 2, 1)).toEqual(await pixelAt(photo, 2, 1));
  },
  async 'Make a thumbnail'({ thumbnail }) {
    const square = await load(gpu, thumbnail);
    expect([square.width, square.height, thumbnail.type]).toEqual([200, 200, 'image/jpeg']);
    expect(thumbnail.size).toBeLessThanOrEqual(20_000);
    square.dispose();
  },
});
