import { expect } from 'vitest';
import { gaussianBlur, read } from 'wgcv';
import { ops } from 'wgcv/registry';
import examples from '../../docs/kernels.md?examples';
import { gpu, photo } from '../support/doc-scope.ts';
import { testExamples } from '../support/docs.ts';

const same = (actual, expected) => expect([...actual]).toEqual(expected);

testExamples(examples, {
  defineOp: ({ pixels }) => same(pixels.slice(0, 8), [0, 0, 0, 255, 255, 0, 0, 255]),
  'A table': ({ pixels }) => same(pixels.slice(4, 12), [0, 0, 90, 255, 255, 200, 0, 255]),
  Neighbours: ({ pixels }) =>
    same(pixels.slice(12), [158, 148, 138, 128, 255, 255, 255, 255, 18, 88, 108, 255]),
  'Further images and other formats': async ({ detail }) => {
    const [a, b] = await read([photo, gaussianBlur(photo, { sigma: 2 })]);
    expect(detail).toHaveLength(6);
    expect(detail[0]).toBeCloseTo(Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]), 3);
  },
  'Further images and other formats 2': ({ pixels }) =>
    same(pixels.slice(4, 12), [10, 20, 30, 255, 0, 250, 0, 255]),
  'Other sizes': ({ pixels }) =>
    same([pixels.length, ...pixels.slice(0, 8)], [48, 10, 20, 30, 255, 105, 60, 40, 255]),
  'An image from nothing': ({ pixels }) => same(pixels, [0, 255, 255, 0]),
  'Writing alpha': ({ pixels }) =>
    same(
      pixels.filter((_, i) => i % 4 === 3),
      [255, 255, 0, 128, 255, 255],
    ),
  'Ops from ops': async ({ result }) =>
    same((await read(result)).slice(0, 8), [0, 0, 0, 255, 255, 0, 0, 255]),
  'The registry': async ({ forFloats, controls, mirrored }) => {
    // Test files share their modules, and others walk the registry.
    expect(Reflect.deleteProperty(ops, 'mirror')).toBe(true);
    expect(forFloats).toContain(ops.gaussianBlur);
    expect(forFloats).not.toContain(ops.canny);
    expect(controls).toContain('amount');
    same((await read(mirrored)).slice(0, 4), [0, 250, 0, 255]);
  },
  'List the device': ({ summary }) => {
    expect(summary).toContain(gpu.info.name);
    expect(summary).toMatch(/: \d+ threads/);
  },
  'Invert a grey image': ({ inverted }) => same(inverted, [255, 245, 155, 55, 5, 0]),
  "Write each pixel's coordinates": ({ coordinates }) =>
    same(coordinates, [0, 0, 1, 0, 2, 0, 0, 1, 1, 1, 2, 1]),
  'Resize in fixed point': ({ resized, ms }) => {
    same(
      resized,
      [0, 25, 75, 100].flatMap((y) => [y, y + 25, y + 75, y + 100]),
    );
    expect(ms).toBeGreaterThanOrEqual(0);
  },
  'Double a volume in any depth': ({ doubled }) =>
    expect(doubled.map((array) => [...array])).toEqual(
      [200, 127, 200, 200, 200].map((last) => [2, 4, 6, 8, 10, 12, 14, last]),
    ),
  'Declaring the bindings yourself': ({ scaled }) => same(scaled, [50, 60]),
});
