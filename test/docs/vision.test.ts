import { expect } from 'vitest';
import { fill, polygonMask, read, threshold } from 'wgcv';
import examples from '../../docs/vision.md?examples';
import { gpu } from '../support/doc-scope.ts';
import { testExamples } from '../support/docs.ts';
import { generate, upload } from '../support/host.ts';
import { disagreement, pose, SAME_PLACE, shot } from '../support/views.ts';

const GREY = { width: 160, height: 120, channels: 1, depth: 'u8' } as const;
const MOVED = pose({ degrees: 3, x: 5 });
const withBox = (left: number, top: number, right: number, bottom: number) =>
  upload(generate(GREY, (x, y) => (x >= left && x < right && y >= top && y < bottom ? 230 : 40)));

testExamples(
  examples,
  {
    async 'Straighten a page'({ straightened }) {
      const page = await straightened(withBox(30, 20, 130, 90));
      expect(Math.hypot(page.width - 100, page.height - 70)).toBeLessThan(2);
      expect(Math.min(...(await read(page)))).toBeGreaterThan(180);
      const blank = fill(gpu, GREY);
      expect(await straightened(blank)).toBe(blank);
    },
    async 'Fuse a bracket'({ fused }) {
      const values = await read(await fused(upload(shot()), [upload(shot(MOVED, { gain: 1 / 4 }))]));
      const [light, dark] = [1, 1 / 4].map((gain) => shot(SAME_PLACE, { gain }).data);
      const strays = values.filter(
        (value, at) => 255 * value > light[at] + 25 || 255 * value < dark[at] - 25,
      );
      expect(strays.length).toBeLessThan(values.length / 100);
    },
    async 'Match features'({ locate }) {
      const { matrix } = await locate(upload(shot()), upload(shot(MOVED)));
      expect(disagreement(matrix, MOVED)).toBeLessThan(2);
      expect(await locate(upload(shot()), fill(gpu, GREY))).toBeUndefined();
    },
    async 'Follow motion'({ movingPixels }) {
      const frames = [...Array(8).fill(withBox(0, 0, 0, 0)), withBox(10, 10, 20, 15)];
      expect((await movingPixels(frames)).slice(-2)).toEqual([0, 50]);
    },
    async 'Find shapes'({ triangles }) {
      const points = [
        { x: 80, y: 10 },
        { x: 140, y: 100 },
        { x: 20, y: 90 },
      ];
      const mask = threshold(polygonMask(fill(gpu, GREY), { points }), { thresh: 127 });
      expect(await triangles(mask)).toHaveLength(1);
      expect(await triangles(threshold(withBox(30, 20, 130, 90), { thresh: 127 }))).toEqual([]);
    },
    async 'Pick a palette'({ counts, poster }) {
      expect(counts).toEqual([4, 1, 1]);
      expect(new Set((await read(poster)).filter((_, index) => index % 4 === 1)).size).toBe(3);
    },
  },
  // These compile dozens of kernels, which the browsers meet in the ops' own tests.
  { 'Fuse a bracket': 'node', 'Match features': 'node' },
);
