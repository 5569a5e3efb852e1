import { expect } from 'vitest';
import { load, read } from 'wgcv';
import examples from '../../README.md?examples';
import { canvas, gpu as shared, photo } from '../support/doc-scope.ts';
import { testExamples } from '../support/docs.ts';
import { download, expectClose } from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';

testExamples(examples, {
  async Example({ gpu, png }) {
    expect([canvas.width, canvas.height, png.type]).toEqual([3, 2, 'image/png']);
    expect(gpu.stats().liveBytes).toBe(0);
    gpu.dispose();

    const expected = opencv([await download(photo)], (dst, src) => {
      cv.cvtColor(src, src, cv.COLOR_RGBA2GRAY);
      cv.GaussianBlur(src, dst, new cv.Size(0, 0), 6);
      cv.divide(src, dst, dst, 255);
    });
    const saved = await load(shared, png);
    const reds = (await read(saved)).filter((_, index) => index % 4 === 0);
    saved.dispose();
    expectClose({ ...expected, data: reds }, expected, { within: 1 });
  },
});
