import { expect, test } from 'vitest';
import { cv } from '../support/opencv.ts';
import { gpu } from '../support/platform.ts';

test('the oracle is OpenCV 5.0', () => {
  expect(cv.getBuildInformation()).toMatch(/OpenCV 5\.0\./);
});

test('there is a WebGPU adapter', async () => {
  expect(await gpu.requestAdapter()).not.toBeNull();
});
