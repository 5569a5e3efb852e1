import anchors from '../../../shaders/shapes/distance-anchors.wgsl';
import down from '../../../shaders/shapes/distance-down.wgsl';
import store from '../../../shaders/shapes/distance-store.wgsl';
import zeros from '../../../shaders/shapes/distance-zeros.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import { WgcvError } from '../../core/errors.ts';
import type { GpuImage } from '../../core/image.ts';
import { sizeText } from '../../core/limits.ts';
import { recipe } from '../../core/recipe.ts';
import type { Rect } from '../../core/rect.ts';
import { i32, type KernelStep } from '../../core/step.ts';

/** Squared distances are exact in 32 bits up to this. */
const LONGEST_DIAGONAL = 65535;
/** The rows that share a word of zeros. */
const BAND_ROWS = 32;
/** 4, 8 or 16. Each round of anchors tries about this many columns a pixel; see distance-across.wgsl. */
const RADIX = 16;
/** With these, the first round has at most `RADIX` anchors in the widest row. */
const ROUNDS = 3;
const DOWN_THREADS = 64;

/** A bit for each zero, so that the way up or down a column to the nearest is short. */
function columnZeros(mask: GpuImage): GpuImage {
  const region = (bands: Rect): Rect => ({
    ...bands,
    y: bands.y * BAND_ROWS,
    height: bands.height * BAND_ROWS,
  });
  const step: KernelStep = {
    kind: 'kernels',
    tiling: 'anywhere',
    name: 'columnZeros',
    inputs: { src: { image: mask, region } },
    kernels: [{ wgsl: zeros, cost: BAND_ROWS }],
  };
  return recipe(mask, step, { height: Math.ceil(mask.height / BAND_ROWS), depth: 'i32' });
}

function distancesFrom(zeroBits: GpuImage): KernelStep {
  const { width } = zeroBits;
  const rowQuads = Math.ceil(width / 4);
  const rowAnchors = Math.ceil(width / RADIX);

  const bandsIn = ({ y, height }: Rect): number =>
    Math.ceil((y + height) / BAND_ROWS) - Math.floor(y / BAND_ROWS);
  const uniforms = { row_quads: i32(rowQuads), row_anchors: i32(rowAnchors) };
  const across = { constants: { RADIX }, scratch: { heights: 'vec4u', anchors: 'i32' } };
  return {
    kind: 'kernels',
    tiling: 'rows',
    name: 'distanceTransform',
    inputs: { zeros: { image: zeroBits, region: 'all' } },
    scratch: {
      heights: { bytes: ({ height }) => 16 * rowQuads * height },
      anchors: { bytes: ({ height }) => 4 * rowAnchors * height },
    },
    kernels: [
      {
        wgsl: down,
        uniforms,
        scratch: { heights: 'vec4u' },
        workgroup: [DOWN_THREADS, 1],
        groups: (tile) => [Math.ceil(rowQuads / DOWN_THREADS), bandsIn(tile)],
        cost: 8,
      },
      {
        ...across,
        wgsl: anchors,
        uniforms: { ...uniforms, first_spacing: i32(RADIX ** ROUNDS) },
        run: RADIX,
        // Threads that lie side by side search the same range.
        workgroup: [RADIX, 128 / RADIX],
        repeat: { rounds: ROUNDS },
        // A load brings four columns.
        cost: RADIX / 4,
      },
      { ...across, wgsl: store, uniforms, cost: 2 * RADIX },
    ],
  };
}

export const distanceTransform: Op<(mask: GpuImage<'u8', 1>) => GpuImage<'f32', 1>> = defineOp({
  name: 'distanceTransform',
  help: 'Gives each pixel’s exact distance, in pixels, from the nearest one that is 0, or Infinity if there is none.',
  depths: ['u8'],
  channels: [1],
  build({ image }) {
    if (Math.hypot(image.width, image.height) > LONGEST_DIAGONAL) {
      throw new WgcvError(
        'limit',
        `${sizeText(image)} is too large: its diagonal may be at most ${LONGEST_DIAGONAL} pixels`,
      );
    }
    return recipe(image, distancesFrom(columnZeros(image)), { depth: 'f32' });
  },
});
