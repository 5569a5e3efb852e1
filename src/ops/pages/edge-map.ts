import colorsWgsl from '../../../shaders/pages/colors.wgsl';
import edgesWgsl from '../../../shaders/pages/edges.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Point, type Rect } from '../../core/rect.ts';
import { f32 } from '../../core/step.ts';
import { read } from '../../run/read.ts';
import { convertColorSpace } from '../color/convert-color-space.ts';
import { gaussianBlur } from '../filters/gaussian-blur.ts';
import { resize } from '../geometry/resize.ts';
import { morphologyEx } from '../morphology/morphology-ex.ts';

const name = 'findPage';
/** The longer side of the copy that is searched. Lengths in this folder are in its pixels. */
const SIDE = 400;
/** Print up to this thick is wiped off the paper. */
const PRINT = 5;
/** Added to a colour before its logarithm is taken, so that noise in dark pixels does not count as edges. */
export const BLACK = 0.08;

/** The edges and colours of a small copy of a picture, on the host. */
export class EdgeMap {
  readonly width: number;
  readonly height: number;
  /** Four for each pixel, as shaders/pages/edges.wgsl gives them. */
  readonly #values: Float32Array;

  constructor(width: number, height: number, values: Float32Array) {
    this.width = width;
    this.height = height;
    this.#values = values;
  }

  /** Names the pixel nearest to a position, or gives -1 outside. */
  pixelAt(x: number, y: number): number {
    const [column, row] = [Math.round(x), Math.round(y)];
    return column < 0 || row < 0 || column >= this.width || row >= this.height
      ? -1
      : row * this.width + column;
  }

  /** How fast the colour turns to paper in a direction. Zero outside. */
  slope(pixel: number, { x, y }: Point): number {
    return pixel < 0 ? 0 : this.#values[4 * pixel] * x + this.#values[4 * pixel + 1] * y;
  }

  /** The slope in its steepest direction. */
  strength(pixel: number): number {
    return pixel < 0 ? 0 : Math.sqrt(this.#values[4 * pixel] ** 2 + this.#values[4 * pixel + 1] ** 2);
  }

  lightness(pixel: number): number {
    return this.#values[4 * pixel + 2];
  }

  saturation(pixel: number): number {
    return this.#values[4 * pixel + 3];
  }
}

export async function readEdgeMap(picture: GpuImage): Promise<EdgeMap> {
  const small = resize(picture, { width: SIDE, height: SIDE, fit: 'inside', interpolation: 'area' });
  const image = small.channels === 1 ? small : convertColorSpace(small as GpuImage<'u8', 4>, { to: 'srgb' });
  const step = { kind: 'map', name, wgsl: colorsWgsl, inputs: { src: { image } } } as const;
  const colors = recipe(image, step, { depth: 'f32', channels: 4, alpha: false });
  const blank = gaussianBlur(morphologyEx(colors, { op: 'close', ksize: PRINT }), { sigma: 0.8, ksize: 5 });
  const src = { image: blank, region: (tile: Rect): Rect => grow(tile, 1, 1), border: 'replicate' } as const;
  const edges = recipe(blank, {
    kind: 'map',
    name,
    wgsl: edgesWgsl,
    inputs: { src },
    uniforms: { black: f32(BLACK) },
  }) as GpuImage<'f32'>;
  return new EdgeMap(edges.width, edges.height, await read(edges));
}
