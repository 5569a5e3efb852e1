import correct from '../../../shaders/healing/correct.wgsl';
import difference from '../../../shaders/healing/difference.wgsl';
import relax from '../../../shaders/healing/relax.wgsl';
import start from '../../../shaders/healing/stretch-start.wgsl';
import finish from '../../../shaders/healing/stretch-store.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe, view } from '../../core/recipe.ts';
import { areaOf, boundsOf, type Rect } from '../../core/rect.ts';
import { paste } from '../layout/paste.ts';
import { atlasOf, atLevel, type Atlas } from './atlas.ts';
import type { Footprint } from './footprint.ts';
import { pyramidOf } from './pyramid.ts';

/** Each level starts from the one above, so it has only to smooth what is a few pixels wide. */
const ROUNDS = 24;
/** So few rounds settle a hole of this depth, in pixels, from nothing. */
const LAST_DEPTH = 2;

/** One level with its hole filled as by a membrane: each pixel there is the mean of its neighbours. */
export function stretched(
  name: string,
  atlas: Atlas,
  level: number,
  known: GpuImage,
  coarse?: GpuImage,
): GpuImage {
  const buffer = { bytes: (tile: Rect): number => 16 * areaOf(tile) };
  const scratch = { field: 'vec4f', next: 'vec4f' };
  return recipe(known, {
    kind: 'kernels',
    tiling: 'none',
    name,
    inputs: { known: { image: known, region: 'all' }, coarse: { image: coarse ?? known, region: 'all' } },
    scratch: { field: buffer, next: buffer },
    kernels: [
      atLevel(atlas, level, { wgsl: start, run: 1, scratch, constants: { HAS_COARSE: !!coarse }, cost: 4 }),
      atLevel(atlas, level, {
        wgsl: relax,
        run: 1,
        scratch,
        repeat: { rounds: ROUNDS, swap: ['field', 'next'] } as const,
        cost: 8,
      }),
      { wgsl: finish, run: 1, scratch: { field: 'vec4f' } },
    ],
  });
}

export interface Graft {
  readonly name: string;
  /** Like the image. It is read in the mask and just around it. */
  readonly texture: GpuImage;
  /** Where the mask covers in part, the image shows through. */
  readonly soft: boolean;
}

/**
 * The image with a texture in the mask. What the two differ by along the mask's outline is spread smoothly over
 * the inside and added, so the texture meets the image without a seam.
 */
export function grafted(
  image: GpuImage,
  mask: GpuImage,
  footprint: Footprint,
  { name, texture, soft }: Graft,
): GpuImage {
  const atlas = atlasOf(boundsOf(image), footprint, 1, LAST_DEPTH);
  const images = { src: image, texture, mask };
  const differences = pyramidOf(atlas, { name, wgsl: difference, images, marksPartial: false });
  let membrane: GpuImage | undefined;
  for (let level = atlas.coarsest; level >= atlas.finest; level--)
    membrane = stretched(name, atlas, level, differences[level], membrane);
  const inputs = {
    src: { image },
    texture: { image: texture },
    mask: { image: mask },
    membrane: { image: membrane!, region: 'all' },
  } as const;
  const code = atLevel(atlas, atlas.finest, { wgsl: correct, constants: { SOFT: soft } });
  const mended = recipe(image, { kind: 'map', name, inputs, ...code }, { opaque: image.opaque });
  const { x, y, width, height } = footprint.bounds;
  return paste(image, view(mended, { width, height }, x, y), { x, y });
}
