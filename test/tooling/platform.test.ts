import { expect, test } from 'vitest';
import { cv } from '../support/opencv.ts';
import { gpu } from '../support/platform.ts';
import included from './fixtures/included.wgsl';
import including from './fixtures/including.wgsl';

test('the oracle is OpenCV 5.0', () => {
  expect(cv.getBuildInformation()).toMatch(/OpenCV 5\.0\./);
});

test('there is a WebGPU adapter', async () => {
  expect(await gpu.requestAdapter()).not.toBeNull();
});

test('a .wgsl file imports with its includes, and keeps its line numbers', () => {
  expect(including.file).toMatch(/fixtures\/including\.wgsl$/);
  expect(including.code).toBe('\n\nconst TWO=ONE+1;\n');
  expect(including.includes).toHaveLength(1);
  expect(including.includes[0]).toBe(included);
});
