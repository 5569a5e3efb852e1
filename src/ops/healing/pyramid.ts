import halve from '../../../shaders/healing/halve.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import type { Shader } from '../../core/shader.ts';
import type { Input } from '../../core/step.ts';
import { atLevel, shownBy, sizeAt, type Atlas } from './atlas.ts';
import { scaleRect } from './footprint.ts';

/** The format of what is known around a mask; see shaders/healing/known.wgsl. */
export const KNOWN = { depth: 'f32', channels: 4, alpha: false } as const;

export interface Gathering {
  readonly name: string;
  /** Includes shaders/healing/gather.wgsl. */
  readonly wgsl: Shader;
  readonly images: { readonly mask: GpuImage; readonly [name: string]: GpuImage };
  /** The last channel is above 0, and its sign marks the pixels that the mask covers in part. */
  readonly marksPartial: boolean;
}

/** What is known around the mask, by level. Those finer than the atlas's finest are missing. */
export function pyramidOf(atlas: Atlas, { name, wgsl, images, marksPartial }: Gathering): GpuImage[] {
  const { finest, coarsest } = atlas;
  const constants = { MARKS_PARTIAL: marksPartial };
  const region = (tile: Rect): Rect => grow(shownBy(atlas, tile), 1, 1);
  const inputs: Record<string, Input> = {};
  for (const key in images) inputs[key] = { image: images[key], region, border: 'replicate' };
  const levels: GpuImage[] = [];
  levels[finest] = recipe(
    images.mask,
    { kind: 'map', name, inputs, ...atLevel(atlas, finest, { wgsl, constants, cost: 8 * 4 ** finest }) },
    { ...KNOWN, ...sizeAt(atlas, finest) },
  );
  for (let level = finest + 1; level <= coarsest; level++) {
    const fine = { image: levels[level - 1], region: (tile: Rect): Rect => scaleRect(tile, 2) };
    const step = { kind: 'map', name, wgsl: halve, constants, inputs: { fine }, cost: 4 } as const;
    levels[level] = recipe(fine.image, step, sizeAt(atlas, level));
  }
  return levels;
}
