// Whole jobs. opencl.py takes the same steps under the same names.
import {
  clahe,
  convertTo,
  cvtColor,
  gaussianBlur,
  lut,
  resize,
  threshold,
  transform,
  unsharpMask,
  warpPerspective,
} from 'wgcv';
import { sizeName, type Settings, type Suite } from '../page/suite.ts';
import { GAMMA, keystone, shrunk, sizeOf, type OpCase } from './ops-cases.ts';
import { measureOp } from './ops.ts';

const COLOR_MATRIX = [0.8, 0.15, 0.05, 0, 0.1, 0.85, 0.05, 0, 0.05, 0.15, 0.8, 0, 0, 0, 0, 1];

const EDIT: OpCase = {
  name: 'edit',
  format: 'u8c4',
  // The matrix may round either way, and the table and the sharpening enlarge that level.
  within: 2,
  args: () => [],
  op(image) {
    const mixed = transform(convertTo(image, { depth: 'u8', scale: 1.2 }), { matrix: COLOR_MATRIX });
    const sharp = unsharpMask(lut(mixed, GAMMA), { sigma: 2, amount: 0.5 });
    return resize(sharp, { ...shrunk(image), interpolation: 'area' });
  },
  opencv({ cv, own }, dst, src) {
    const [a, b] = [own(new cv.Mat()), own(new cv.Mat())];
    cv.convertScaleAbs(src, a, 1.2, 0);
    cv.transform(a, b, own(cv.matFromArray(4, 4, cv.CV_64F, COLOR_MATRIX)));
    cv.LUT(b, own(cv.matFromArray(1, 256, cv.CV_8U, GAMMA)), a);
    cv.GaussianBlur(a, b, new cv.Size(13, 13), 2);
    cv.addWeighted(a, 1.5, b, -0.5, 0, a);
    cv.resize(a, dst, shrunk(sizeOf(src)), 0, 0, cv.INTER_AREA);
  },
};

const SCAN: OpCase = {
  name: 'scan',
  format: 'u8c4',
  flipped: 0.002,
  args: () => [],
  op(image) {
    const smooth = gaussianBlur(cvtColor(image, { from: 'rgba', to: 'gray' }), { ksize: 5 });
    const flat = warpPerspective(smooth, {
      matrix: keystone(image),
      interpolation: 'linear',
      border: 'constant',
    });
    return threshold(clahe(flat, { clipLimit: 2, grid: [8, 8] }), { thresh: 127 });
  },
  opencv({ cv, own }, dst, src) {
    const [a, b] = [own(new cv.Mat()), own(new cv.Mat())];
    cv.cvtColor(src, a, cv.COLOR_RGBA2GRAY);
    cv.GaussianBlur(a, b, new cv.Size(5, 5), 0);
    cv.warpPerspective(b, a, own(cv.matFromArray(3, 3, cv.CV_64F, keystone(sizeOf(src)))), sizeOf(src));
    own(new cv.CLAHE(2, new cv.Size(8, 8))).apply(a, b);
    cv.threshold(b, dst, 127, 255, cv.THRESH_BINARY);
  },
};

export function jobsSuite(settings: Settings): Suite {
  const { size, input, opencl } = settings;
  if (opencl && input !== 'noise') throw new Error('--opencl compares on noise only');
  return {
    title: `Whole jobs at ${sizeName(size)} u8c4, on ${input}`,
    columns: {
      name: 'Job',
      ms: 'wgcv, ms',
      hostUs: 'Host, µs',
      ...(opencl && { openClMs: 'OpenCL, ms', speedUp: 'OpenCL / wgcv' }),
    },
    cases: [EDIT, SCAN].map((spec) => ({
      label: { name: spec.name },
      measure: (bench, row) => measureOp(spec, { ...settings, peer: false }, bench, row),
    })),
  };
}
