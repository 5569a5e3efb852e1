import wgsl from '../../../shaders/matching/pyramid.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import type { Data } from '../../core/step.ts';

// The levels lie one below another in one image, the stack, so that each stage of ORB is one pass over them all.

export interface Level {
  /** Its first row in the stack. */
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly scale: number;
  /** The most features to take from it. */
  readonly quota: number;
}

export interface PyramidOptions {
  readonly maxFeatures: number;
  readonly scaleFactor: number;
  readonly nLevels: number;
  readonly edgeThreshold: number;
}

export interface Pyramid {
  readonly stack: GpuImage;
  readonly levels: readonly Level[];
  /** For shaders/matching/levels.wgsl. */
  readonly data: { readonly levels: Data };
}

/** Those that have room for a feature and a share of them, which is in proportion to their width. */
export function levelsOf(image: GpuImage, options: PyramidOptions): Level[] {
  const { maxFeatures, scaleFactor, nLevels, edgeThreshold } = options;
  const scales = Array.from({ length: nLevels }, (_, index) => scaleFactor ** index).filter(
    (scale) => Math.round(Math.min(image.width, image.height) / scale) > 2 * edgeThreshold,
  );
  let shares = scales.reduce((sum, scale) => sum + 1 / scale, 0);
  let [top, left] = [0, maxFeatures];
  const levels: Level[] = [];
  for (const scale of scales) {
    if (left === 0) break;
    const quota = Math.min(Math.ceil(left / scale / shares), left);
    const [width, height] = [Math.round(image.width / scale), Math.round(image.height / scale)];
    levels.push({ top, width, height, scale, quota });
    top += height;
    left -= quota;
    shares -= 1 / scale;
  }
  return levels;
}

export function pyramidOf(grey: GpuImage, levels: readonly Level[]): Pyramid {
  const rows = levels.reduce((sum, { height }) => sum + height, 0);
  const entries = levels.flatMap(({ top, width, height, quota }) => [top, width, height, quota]);
  const data = { levels: { vectors: Int32Array.of(...entries, rows, 0, 0, 0) } };
  const stack = recipe(
    grey,
    {
      kind: 'kernels',
      tiling: 'anywhere',
      name: 'orbPyramid',
      inputs: { src: { image: grey, region: 'all' } },
      kernels: [{ wgsl, data, cost: 32 }],
    },
    { height: rows },
  );
  return { stack, levels, data };
}
