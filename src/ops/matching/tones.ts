import detail from '../../../shaders/matching/detail.wgsl';
import powers from '../../../shaders/matching/powers.wgsl';
import tones from '../../../shaders/matching/tones.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { gaussianBlur } from '../filters/gaussian-blur.ts';

const SURROUNDINGS_SIGMA = 12;

/** Two channels of f32: brightness, and how much it is to be doubted because it is clipped or transparent. */
export function tonesOf(image: GpuImage): GpuImage {
  const step = { kind: 'map', name: 'alignTones', inputs: { src: { image } }, wgsl: tones } as const;
  return recipe(image, step, { channels: 2, depth: 'f32' });
}

/** Tones as a u8 image of the same contrast everywhere, so that features spread out and lie alike at any exposure. */
export function detailOf(image: GpuImage): GpuImage {
  const src = { image };
  const withSquares = recipe(image, { kind: 'map', name: 'alignPowers', inputs: { src }, wgsl: powers });
  const around = { image: gaussianBlur(withSquares, { sigma: SURROUNDINGS_SIGMA }) };
  const step = { kind: 'map', name: 'alignDetail', inputs: { src, around }, wgsl: detail } as const;
  return recipe(image, step, { channels: 1, depth: 'u8' });
}
