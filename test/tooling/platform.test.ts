import { expect, test } from 'vitest';
import { context } from '../support/context.ts';
import { cv } from '../support/opencv.ts';
import { RUNTIME } from '../support/platform.ts';

const compatibility = RUNTIME === 'node';

test('the oracle is OpenCV 5.0', () => {
  expect(cv.getBuildInformation()).toMatch(/OpenCV 5\.0\./);
});

test(`the shared device has WebGPU's ${compatibility ? 'compatibility' : 'default'} limits`, () => {
  expect(context.info.limits).toMatchObject({
    maxBufferSize: 256 * 2 ** 20,
    maxStorageBufferBindingSize: 128 * 2 ** 20,
    maxStorageBuffersPerShaderStage: 8,
    maxComputeWorkgroupStorageSize: 16384,
    maxComputeWorkgroupsPerDimension: 65535,
    maxComputeInvocationsPerWorkgroup: compatibility ? 128 : 256,
    maxTextureDimension2D: compatibility ? 4096 : 8192,
    maxUniformBufferBindingSize: compatibility ? 16384 : 65536,
  });
});

test('the shared device has no optional features', () => {
  const allowed = compatibility ? [] : ['core-features-and-limits'];
  expect(context.info.features.filter((name) => !allowed.includes(name))).toEqual([]);
});
