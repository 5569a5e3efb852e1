import { afterAll, beforeAll, expect, vi } from 'vitest';
import examples from '../../docs/opencv.md?examples';
import { testExamples } from '../support/docs.ts';
import { generate } from '../support/host.ts';
import { cv } from '../support/opencv.ts';

const disc = generate({ width: 24, height: 20, channels: 4, depth: 'u8' }, (x, y, channel) =>
  channel === 3 || Math.hypot(x - 12, y - 10) < 6 ? 255 : 20 * channel,
);
const imageData = { ...disc, data: Uint8ClampedArray.from(disc.data) };

beforeAll(() => void vi.stubGlobal('cv', cv));
afterAll(() => void vi.unstubAllGlobals());

testExamples(examples, {
  Before: ({ findEdges }) => expect(new Set(findEdges(imageData))).toEqual(new Set([0, 255])),
  After: async ({ findEdges }) =>
    expect(await findEdges(imageData)).toEqual((await examples.Before()).findEdges(imageData)),
});
