import colors from '../../../shaders/healing/colors.wgsl';
import features from '../../../shaders/healing/features.wgsl';
import render from '../../../shaders/healing/render.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { clamp } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { boundsOf, grow, type Rect } from '../../core/rect.ts';
import { f32, u32 } from '../../core/step.ts';
import { atlasOf, atLevel } from './atlas.ts';
import { whereMasked, type Footprint } from './footprint.ts';
import { matchesOf } from './matches.ts';
import { grafted } from './membrane.ts';
import { MENDING, spotOn, type MendingOp } from './mending.ts';
import { pyramidOf } from './pyramid.ts';

const name = 'inpaint';
/** The search starts at a size where the hole is about a patch deep, so that patches can span it. */
const LAST_DEPTH = 8;
/** How far texture may come from, in depths of the hole, and at least in pixels. */
const REACH_IN_DEPTHS = 2;
const LEAST_REACH = 64;
/** What a pyramid still has at this level is blended between copied pieces. */
const SHADE_LEVEL = 3;

/** In and around the mask, each pixel as the patches that match its surroundings have it. */
function textureFor(image: GpuImage, mask: GpuImage, footprint: Footprint, seed: number): GpuImage {
  const reach = Math.max(LEAST_REACH, REACH_IN_DEPTHS * footprint.depth);
  const atlas = atlasOf(boundsOf(image), footprint, reach, LAST_DEPTH);
  const images = { src: image, mask };
  const pyramid = pyramidOf(atlas, { name, wgsl: features, images, marksPartial: true });
  const matches = matchesOf(atlas, pyramid, { name, reach, seed });
  // Each level can add a pixel of its own to a match's offset.
  const margin = reach + (4 << atlas.coarsest);
  const region = (tile: Rect): Rect => grow(tile, margin, margin);
  const shadeLevel = clamp(SHADE_LEVEL, atlas.finest, atlas.coarsest);
  const shades = pyramidOf(atlas, { name, wgsl: colors, images, marksPartial: false })[shadeLevel];
  const inputs = {
    src: { image, region, border: 'replicate' },
    mask: { image: mask, region, border: 'constant', borderValue: [255] },
    shades: { image: shades, region: 'all' },
    matches: { image: matches, region: 'all' },
  } as const;
  const uniforms = { shades_above: u32(shadeLevel - atlas.finest), blend_radius: f32(footprint.depth / 2) };
  const code = atLevel(atlas, atlas.finest, { wgsl: render, uniforms, cost: 20 });
  return recipe(image, { kind: 'map', name, inputs, ...code }, { opaque: image.opaque });
}

const params = {
  seed: {
    type: 'u32',
    default: 0,
    slider: [0, 20],
    help: 'The random seed. Try another to get a different fill.',
  },
} as const;

export const inpaint: MendingOp<typeof params> = defineOp({
  ...MENDING,
  name,
  help: 'Removes what the mask covers, and continues the texture from around it.',
  params,
  example: (image) => [image, spotOn(image)],
  build: ({ image, mask, seed }) =>
    whereMasked(name, image, mask, (footprint) => {
      const texture = textureFor(image, mask, footprint, seed);
      return grafted(image, mask, footprint, { name, texture, soft: false });
    }),
});
