import match from '../../../shaders/features/match-template.wgsl';
import layOut from '../../../shaders/features/template-taps.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import type { Shader } from '../../core/shader.ts';
import { i32, type Kernel, type KernelStep } from '../../core/step.ts';

/** The rows of windows that share a thread: one for each component of a texel of taps. */
const ROWS = 4;
const name = 'matchTemplate';

export type Method = 'sqdiff' | 'ccorr' | 'ccoeff';

export interface Matching {
  readonly image: GpuImage;
  readonly template: GpuImage;
  readonly method: Method;
  readonly normed: boolean;
  /** The channels that are compared. */
  readonly colors: number;
  /** The size of the result. */
  readonly width: number;
  readonly height: number;
  /** The template as `template-taps.wgsl` lays it out for this method. */
  readonly taps: GpuImage;
}

export function tapsOf(template: GpuImage, colors: number, centred: boolean): GpuImage {
  const constants = { COLORS: colors, CENTRED: centred };
  return recipe(
    template,
    {
      kind: 'kernels',
      tiling: 'none',
      name,
      inputs: { src: { image: template, region: 'all' } },
      kernels: [{ wgsl: layOut, constants, run: 1, workgroup: [128, 1], groups: () => [1, 1] }],
    },
    { depth: 'f32', channels: 4, alpha: false, height: colors * (template.height + ROWS) },
  );
}

export function matchingOf(image: GpuImage, template: GpuImage, method: Method, normed: boolean): Matching {
  const colors = image.alpha || template.alpha ? 3 : image.channels;
  const [width, height] = [image.width - template.width + 1, image.height - template.height + 1];
  const taps = tapsOf(template, colors, method === 'ccoeff');
  return { image, template, method, normed, colors, width, height, taps };
}

/** The kernel of a shader that includes `match-windows.wgsl`. */
export function scoringKernel({ template, method, normed, colors }: Matching, wgsl: Shader): Kernel {
  // A thread's windows must have a row in common.
  const rows = template.height < ROWS ? 1 : ROWS;
  return {
    wgsl,
    rows,
    // Groups of 32 × 4 threads, which may start up to three rows above the tile.
    groups: (tile) => [Math.ceil(tile.width / 128), Math.ceil((tile.height + 3) / (4 * rows))],
    constants: { COLORS: colors, CENTRED: method === 'ccoeff', SQUARED: method === 'sqdiff', NORMED: normed },
    uniforms: { size: i32(template.width, template.height) },
    cost: colors * template.width * (template.height + ROWS),
  };
}

export function scoresOf(
  { image, width, height }: Matching,
  step: Pick<KernelStep, 'inputs' | 'kernels' | 'scratch'>,
): GpuImage {
  const shape = { depth: 'f32', channels: 1, width, height } as const;
  return recipe(image, { kind: 'kernels', tiling: 'anywhere', name, ...step }, shape);
}

/** Scores by direct sums. Another shader that includes `match-sums.wgsl` may take `more` inputs. */
export function matchDirectly(
  matching: Matching,
  wgsl: Shader = match,
  more?: KernelStep['inputs'],
): GpuImage {
  const { image, template, taps } = matching;
  const region = (tile: Rect): Rect => grow(tile, 0, 0, template.width - 1, template.height - 1);
  return scoresOf(matching, {
    inputs: { src: { image, region }, taps: { image: taps, region: 'all' }, ...more },
    kernels: [scoringKernel(matching, wgsl)],
  });
}
