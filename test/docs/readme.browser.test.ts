import { expect } from 'vitest';
import { load, read } from 'wgcv';
import examples from '../../README.md?examples';
import { canvas, gpu as shared } from '../support/doc-scope.ts';
import { testExamples } from '../support/docs.ts';

testExamples(examples, {
  async wgcv({ gpu, jpeg }) {
    expect([canvas.width, canvas.height, jpeg.type]).toEqual([3, 2, 'image/jpeg']);
    expect(gpu.stats().liveBytes).toBe(0);
    gpu.dispose();

    const saved = await load(shared, jpeg);
    const greens = (await read(saved)).filter((_, index) => index % 4 === 1);
    saved.dispose();
    // The photo's first pixel is nearly black, and its fifth is white.
    expect([greens[0] < 70, greens[4] > 220]).toEqual([true, true]);
  },
});
