// The headline ops. opencl.py makes the same calls under the same names.
import type { GpuImage } from 'wgcv';
import type { Tolerance } from '../page/compare.ts';
import { shrinkLanczos3 } from '../page/lanczos3.ts';
import type { PeerCall } from '../page/opencv.ts';
import type { Pixels } from '../page/pixels.ts';
import type { Size } from '../page/suite.ts';

export interface OpCase extends Tolerance {
  readonly name: string;
  /** Its name in the registry, or a chain of ops. */
  readonly op: string | ((image: GpuImage<'u8', 4>) => GpuImage);
  readonly format: string;
  /** It is timed, but is not among the headline ops whose mean is quoted. */
  readonly aside?: boolean;
  /** Further inputs, which follow the image. */
  readonly extras?: (size: Size) => Pixels[];
  /** The arguments after the image. */
  readonly args: (image: GpuImage, ...extras: GpuImage[]) => unknown[];
  readonly opencv?: PeerCall;
  /** The expected result, where OpenCV lacks the op. */
  readonly reference?: (pixels: Pixels) => ArrayLike<number>;
}

export const GAMMA = Uint8Array.from({ length: 256 }, (_, level) => Math.round(255 * (level / 255) ** 0.8));

export function shrunk({ width, height }: Size): Size {
  return { width: Math.ceil((width * 37) / 100), height: Math.ceil((height * 37) / 100) };
}

export const sizeOf = (mat: { cols: number; rows: number }): Size => ({ width: mat.cols, height: mat.rows });

/** A turn of 15 degrees about the centre. */
export function rotation({ width, height }: Size): number[] {
  const [cos, sin, x, y] = [Math.cos(Math.PI / 12), Math.sin(Math.PI / 12), width / 2, height / 2];
  return [cos, sin, x - cos * x - sin * y, -sin, cos, y + sin * x - cos * y];
}

export function keystone({ width, height }: Size): number[] {
  return [1.05, 0.08, -0.03 * width, 0.02, 1.1, -0.02 * height, 0.04 / width, 0.08 / height, 1];
}

function ripple({ width, height }: Size): Pixels[] {
  const [mapX, mapY] = [new Float32Array(width * height), new Float32Array(width * height)];
  const wave = Float64Array.from({ length: Math.max(width, height) }, (_, at) => 8 * Math.sin(at / 50));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      mapX[y * width + x] = x + wave[y];
      mapY[y * width + x] = y + wave[x];
    }
  }
  return [mapX, mapY].map((data) => ({ data, width, height, channels: 1 }));
}

function resize(interpolation: string, rest: Partial<OpCase> = {}): OpCase {
  return {
    name: `resize ${interpolation} × 0.37 c4`,
    op: 'resize',
    format: 'u8c4',
    args: (image) => [{ ...shrunk(image), interpolation }],
    opencv: ({ cv }, dst, src) =>
      cv.resize(src, dst, shrunk(sizeOf(src)), 0, 0, cv[`INTER_${interpolation.toUpperCase()}`]),
    ...rest,
  };
}

function warp(op: string, matrixFor: (size: Size) => number[]): OpCase {
  return {
    name: `${op} c4`,
    op,
    format: 'u8c4',
    within: 1,
    args: (image) => [{ matrix: matrixFor(image), interpolation: 'linear', border: 'constant' }],
    opencv({ cv, own }, dst, src) {
      const matrix = matrixFor(sizeOf(src));
      cv[op](src, dst, own(cv.matFromArray(matrix.length / 3, 3, cv.CV_64F, matrix)), sizeOf(src));
    },
  };
}

function gaussian(ksize: number): OpCase {
  return {
    name: `gaussianBlur ${ksize} × ${ksize} c4`,
    op: 'gaussianBlur',
    format: 'u8c4',
    args: () => [{ ksize }],
    opencv: ({ cv }, dst, src) => cv.GaussianBlur(src, dst, new cv.Size(ksize, ksize), 0),
  };
}

function median(ksize: number): OpCase {
  return {
    name: `medianBlur ${ksize} c4`,
    op: 'medianBlur',
    format: 'u8c4',
    args: () => [{ ksize }],
    opencv: ({ cv }, dst, src) => cv.medianBlur(src, dst, ksize),
  };
}

export const OP_CASES: readonly OpCase[] = [
  {
    name: 'threshold c1',
    op: 'threshold',
    format: 'u8c1',
    args: () => [{ thresh: 127 }],
    opencv: ({ cv }, dst, src) => cv.threshold(src, dst, 127, 255, cv.THRESH_BINARY),
  },
  {
    name: 'add c4',
    op: 'add',
    format: 'u8c4',
    args: (image) => [image],
    opencv: ({ cv }, dst, src) => cv.add(src, src, dst),
  },
  {
    name: 'lut c4',
    op: 'lut',
    format: 'u8c4',
    args: () => [GAMMA],
    opencv: ({ cv, own }, dst, src) => cv.LUT(src, own(cv.matFromArray(1, 256, cv.CV_8U, GAMMA)), dst),
  },
  {
    name: 'gray from c4',
    op: 'cvtColor',
    format: 'u8c4',
    args: () => [{ from: 'rgba', to: 'gray' }],
    opencv: ({ cv }, dst, src) => cv.cvtColor(src, dst, cv.COLOR_RGBA2GRAY),
  },
  {
    name: 'copyMakeBorder c4',
    op: 'copyMakeBorder',
    format: 'u8c4',
    args: () => [{ top: 16, bottom: 16, left: 16, right: 16, border: 'reflect101' }],
    opencv: ({ cv }, dst, src) => cv.copyMakeBorder(src, dst, 16, 16, 16, 16, cv.BORDER_REFLECT_101),
  },
  resize('linear'),
  resize('area', { within: 1 }),
  warp('warpAffine', rotation),
  warp('warpPerspective', keystone),
  {
    name: 'remap c4',
    op: 'remap',
    format: 'u8c4',
    within: 1,
    extras: ripple,
    args: (_, ...maps) => [maps, { interpolation: 'linear', border: 'constant' }],
    opencv: ({ cv }, dst, src, mapX, mapY) => cv.remap(src, dst, mapX, mapY, cv.INTER_LINEAR),
  },
  gaussian(5),
  gaussian(19),
  {
    name: 'blur 15 × 15 c4',
    op: 'blur',
    format: 'u8c4',
    args: () => [{ ksize: 15 }],
    opencv: ({ cv }, dst, src) => cv.blur(src, dst, new cv.Size(15, 15)),
  },
  median(3),
  median(5),
  {
    name: 'bilateralFilter d 9 c3',
    op: 'bilateralFilter',
    format: 'u8c3',
    within: 1,
    args: () => [{ d: 9, sigmaColor: 50, sigmaSpace: 5 }],
    opencv: ({ cv }, dst, src) => cv.bilateralFilter(src, dst, 9, 50, 5),
  },
  {
    name: 'dilate 5 × 5 c1',
    op: 'dilate',
    format: 'u8c1',
    args: () => [{ ksize: 5, shape: 'rect' }],
    opencv: ({ cv, own }, dst, src) => cv.dilate(src, dst, own(cv.Mat.ones(5, 5, cv.CV_8U))),
  },
  {
    name: 'sobel c1 to i16',
    op: 'sobel',
    format: 'u8c1',
    args: () => [{ dx: 1, dy: 0, ksize: 3, depth: 'i16' }],
    opencv: ({ cv }, dst, src) => cv.Sobel(src, dst, cv.CV_16S, 1, 0, 3),
  },
  {
    name: 'cornerHarris c1',
    op: 'cornerHarris',
    format: 'u8c1',
    ofPeak: 1e-5,
    args: () => [{ blockSize: 3, ksize: 3, k: 0.04 }],
    opencv: ({ cv }, dst, src) => cv.cornerHarris(src, dst, 3, 3, 0.04),
  },
  {
    name: 'integral c1 to i32',
    op: 'integral',
    format: 'u8c1',
    args: () => [{ depth: 'i32' }],
    opencv: ({ cv }, dst, src) => cv.integral(src, dst, cv.CV_32S),
  },
  {
    name: 'equalizeHist c1',
    op: 'equalizeHist',
    format: 'u8c1',
    within: 1,
    args: () => [],
    opencv: ({ cv }, dst, src) => cv.equalizeHist(src, dst),
  },
  {
    name: 'clahe c1',
    op: 'clahe',
    format: 'u8c1',
    within: 1,
    args: () => [{ clipLimit: 2, grid: [8, 8] }],
    opencv: ({ cv, own }, dst, src) => own(new cv.CLAHE(2, new cv.Size(8, 8))).apply(src, dst),
  },
  {
    name: 'canny c1',
    op: 'canny',
    format: 'u8c1',
    args: () => [{ low: 50, high: 150 }],
    opencv: ({ cv }, dst, src) => cv.Canny(src, dst, 50, 150),
  },
  resize('lanczos3', {
    aside: true,
    within: 1,
    opencv: undefined,
    reference: (pixels) => shrinkLanczos3(pixels, shrunk(pixels)),
  }),
  {
    name: 'calcHist c1',
    aside: true,
    op: 'calcHist',
    format: 'u8c1',
    args: () => [],
    opencv({ cv, own }, dst, src) {
      const images = own(new cv.MatVector());
      images.push_back(src);
      cv.calcHist(images, [0], own(new cv.Mat()), dst, [256], [0, 256]);
    },
  },
];

export function opCase(name: string): OpCase {
  return OP_CASES.find((spec) => spec.name === name)!;
}
