import background from '../../../shaders/motion/mixtures-background.wgsl';
import mask from '../../../shaders/motion/mixtures-mask.wgsl';
import update from '../../../shaders/motion/mixtures-update.wgsl';
import { mustBe } from '../../core/errors.ts';
import type { Shape } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { MAX_PIXELS, MAX_SIDE } from '../../core/limits.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { f32, type Code, type Kernel } from '../../core/step.ts';
import { fill } from '../layout/fill.ts';

// The recipes that make and read a background model's mixtures. shaders/motion/mixtures.wgsl has their layout.

const name = 'backgroundMOG2';
const MODES = 5;
const WORKGROUP = [128, 1] as const;

export interface Learning {
  readonly rate: number;
  readonly varThreshold: number;
  readonly backgroundRatio: number;
  readonly detectShadows: boolean;
  readonly shadowValue: number;
  readonly shadowThreshold: number;
}

const colorsOf = ({ alpha, channels }: Shape): number => (alpha ? 3 : channels);
const planesOf = (frame: Shape): number => 2 + MODES * (2 + colorsOf(frame));

/** Mixtures that have seen nothing yet. */
export function emptyMixtures(frame: GpuImage): GpuImage {
  const { context, width, height } = frame;
  const planes = planesOf(frame);
  const [mostPixels, mostRows] = [Math.floor(MAX_PIXELS / planes), Math.floor(MAX_SIDE / planes)];
  if (width * height > mostPixels || height > mostRows)
    throw mustBe('frame', `at most ${mostPixels} pixels, in at most ${mostRows} rows`, frame, 'limit');
  return fill(context, { width, height: height * planes, depth: 'f32' });
}

/** The mixtures once they have seen `frame`. */
export function updatedMixtures(mixtures: GpuImage, frame: GpuImage, learning: Learning): GpuImage {
  const planes = planesOf(frame);
  const inFrame = (tile: Rect): Rect => {
    const y = Math.floor(tile.y / planes);
    return { ...tile, y, height: Math.ceil((tile.y + tile.height) / planes) - y };
  };
  const kernel: Kernel = {
    wgsl: update,
    run: 1,
    workgroup: WORKGROUP,
    groups: (tile) => [Math.ceil(tile.width / WORKGROUP[0]), Math.ceil(inFrame(tile).height / WORKGROUP[1])],
    constants: { MODES, COLORS: colorsOf(frame), DETECT_SHADOWS: learning.detectShadows },
    uniforms: {
      rate: f32(learning.rate),
      threshold: f32(learning.varThreshold),
      background_ratio: f32(learning.backgroundRatio),
      shadow_value: f32(learning.shadowValue),
      shadow_threshold: f32(learning.shadowThreshold),
    },
  };
  const inputs = {
    frame: { image: frame, region: inFrame },
    // An even margin gives the seam between two bands a thin tile of its own, so that little is gathered.
    mixtures: { image: mixtures, region: (tile: Rect): Rect => grow(tile, 0, planes - 1) },
  };
  return recipe(mixtures, { kind: 'kernels', tiling: 'anywhere', name, inputs, kernels: [kernel] });
}

/** An image like `frame` that a map reads out of the mixtures. */
function readOut(mixtures: GpuImage, frame: Shape, code: Code, changes?: Partial<Shape>): GpuImage {
  const planes = planesOf(frame);
  const region = (tile: Rect): Rect => ({ ...tile, y: tile.y * planes, height: tile.height * planes });
  const inputs = { mixtures: { image: mixtures, region, scattered: true } };
  const constants = { MODES, COLORS: colorsOf(frame) };
  return recipe(mixtures, { kind: 'map', name, inputs, constants, ...code }, { ...frame, ...changes });
}

export function latestMask(mixtures: GpuImage, frame: Shape): GpuImage {
  return readOut(mixtures, frame, { wgsl: mask }, { channels: 1 });
}

export function meanBackground(mixtures: GpuImage, frame: Shape, backgroundRatio: number): GpuImage {
  const uniforms = { background_ratio: f32(backgroundRatio) };
  return readOut(mixtures, frame, { wgsl: background, uniforms, cost: planesOf(frame) });
}
