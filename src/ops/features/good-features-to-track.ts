import { mask } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import type { Point } from '../../core/rect.ts';
import { aperture, blockSize, cornerResponse, harrisK } from './corner-response.ts';
import { visitPeaks } from './peaks.ts';

/** How many candidates to read at first for each corner that is wanted. */
const CANDIDATES = 4;

const params = {
  maxCorners: {
    type: 'i32',
    min: 0,
    slider: [0, 1000],
    help: 'The maximum number of corners to return. 0 returns them all.',
  },
  qualityLevel: {
    type: 'f32',
    above: 0,
    max: 1,
    help: 'A corner must score more than this fraction of the best score. Higher values give fewer corners.',
  },
  minDistance: {
    type: 'f32',
    min: 0,
    slider: [0, 100],
    help: 'The least distance between two corners, in pixels.',
  },
  mask,
  blockSize,
  ksize: aperture,
  useHarrisDetector: {
    type: 'bool',
    default: false,
    help: 'Scores corners as cornerHarris does, instead of as cornerMinEigenVal does.',
  },
  k: harrisK,
} as const;

/** Gives a function that accepts a point unless it is nearer than `distance` to one accepted before. */
function spacer(distance: number, width: number): (point: Point) => boolean {
  if (distance <= 1) return () => true;
  const cells = new Map<number, Point[]>();
  const tooNear = (a: Point, b: Point): boolean => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < distance ** 2;
  return (point) => {
    const cell = Math.floor(point.y / distance) * width + Math.floor(point.x / distance);
    for (let row = cell - width; row <= cell + width; row += width) {
      for (let near = row - 1; near <= row + 1; near++) {
        if (cells.get(near)?.some((other) => tooNear(point, other))) return false;
      }
    }
    cells.set(cell, [...(cells.get(cell) ?? []), point]);
    return true;
  };
}

export const goodFeaturesToTrack: Op<
  (image: GpuImage<'u8' | 'f32', 1>, options: Options<typeof params>) => Promise<Point[]>
> = defineOp({
  name: 'goodFeaturesToTrack',
  help: 'Finds well-spaced corners, strongest first.',
  depths: ['u8', 'f32'],
  channels: [1],
  params,
  example: (image) => [image, { maxCorners: 500, qualityLevel: 0.01, minDistance: 10 }],
  resolves: true,
  async build({
    image,
    maxCorners,
    qualityLevel,
    minDistance,
    useHarrisDetector,
    ...options
  }): Promise<Point[]> {
    const k = useHarrisDetector ? options.k : undefined;
    const response = cornerResponse(image, 'goodFeaturesToTrack', { ...options, k, border: 'reflect101' });
    const most = maxCorners || Infinity;
    const accepts = spacer(minDistance, image.width);
    const corners: Point[] = [];
    const search = { mask: options.mask, quality: qualityLevel, expected: most * CANDIDATES };
    await visitPeaks(response, search, (peak) => !accepts(peak) || corners.push(peak) < most);
    return corners;
  },
});
