import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { keep } from '../../run/keep.ts';
import { Model, parseModel, type BackgroundModel } from './background-model.ts';
import { emptyMixtures, updatedMixtures } from './mixtures.ts';

const params = {
  model: {
    type: 'custom',
    optional: true,
    parse: parseModel,
    help: 'The model that was returned for the previous frame. This call disposes it, along with that frame’s mask.',
  },
  history: {
    type: 'i32',
    default: 500,
    min: 1,
    slider: [1, 1000],
    help: 'About how many frames the model remembers.',
  },
  varThreshold: {
    type: 'f32',
    default: 16,
    above: 0,
    slider: [1, 100],
    help: 'A colour is background if its squared distance from a known one is under this many variances. Higher values detect less motion.',
  },
  detectShadows: {
    type: 'bool',
    default: true,
    help: 'Marks shadows on the background with shadowValue, instead of as motion.',
  },
  learningRate: {
    type: 'f32',
    default: -1,
    max: 1,
    slider: [0, 1],
    help: 'How much this frame changes the model: 0 learns nothing, and 1 starts afresh. Below 0, the rate follows from history.',
  },
  backgroundRatio: {
    type: 'f32',
    default: 0.9,
    min: 0,
    max: 1,
    help: 'A pixel’s commonest colours count as background, until together they cover this fraction of the time.',
  },
  shadowValue: { type: 'i32', default: 127, min: 0, max: 255, help: 'The mask’s value for a shadow.' },
  shadowThreshold: {
    type: 'f32',
    default: 0.5,
    min: 0,
    max: 1,
    help: 'A shadow keeps at least this fraction of the background’s brightness. Anything darker counts as motion.',
  },
} as const;

export interface Foreground {
  /** 255 for foreground, `shadowValue` for shadow, else 0. A recipe that lasts as long as `model`. */
  readonly mask: GpuImage<'u8', 1>;
  readonly model: BackgroundModel;
}

export const backgroundMOG2: Op<
  (frame: GpuImage<'u8'>, ...options: OptionsArg<typeof params>) => Foreground
> = defineOp({
  name: 'backgroundMOG2',
  help: 'Finds what moves in front of a still camera, and returns { mask, model }. Pass that model in with the next frame.',
  depths: ['u8'],
  args: { frame: { type: 'image', help: 'The next frame of the video.' } },
  params,
  build({ frame, model: last, history, learningRate, ...options }) {
    const known = learningRate < 1 ? last : undefined;
    const frames = (known?.frames ?? 0) + 1;
    const rate = known && learningRate >= 0 ? learningRate : 1 / Math.min(2 * frames, history);
    // Kept at once, so that no recipe reaches back to an earlier frame. If that throws, `last` is still whole.
    const mixtures = keep(
      updatedMixtures(known?.mixtures ?? emptyMixtures(frame), frame, { ...options, rate }),
    );
    last?.retire();
    const model = new Model(mixtures, frame, frames, options.backgroundRatio);
    return { mask: model.mask, model };
  },
});
