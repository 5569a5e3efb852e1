import { mustBe, WgcvError } from '../../core/errors.ts';
import type { Shape } from '../../core/format.ts';
import type { Disposer, GpuImage } from '../../core/image.ts';
import { sizeText } from '../../core/limits.ts';
import { shapeOf } from '../../core/recipe.ts';
import { latestMask, meanBackground } from './mixtures.ts';

/** What `backgroundMOG2` has learnt. It owns GPU memory until it is passed on to the next frame, or disposed. */
export interface BackgroundModel extends Disposer {
  /** How many frames it has learnt from. */
  readonly frames: number;
  /** The scene without what moves in it, in the frames' format. A recipe that lasts as long as the model. */
  readonly background: GpuImage<'u8'>;
  /** Also true once it has been passed on. */
  readonly disposed: boolean;
  /** Frees its memory once the work already asked for is done. Safe to repeat. */
  dispose(): void;
}

function formatText(frame: Shape): string {
  const { alpha, channels, colorSpace } = frame;
  const format = alpha ? 'a picture' : `${channels} channel${channels > 1 ? 's' : ''}`;
  return `${sizeText(frame)}, ${format}${channels > 2 ? ` in '${colorSpace}'` : ''}`;
}

export class Model {
  readonly frames: number;
  readonly mixtures: GpuImage;
  readonly mask: GpuImage;
  readonly background: GpuImage;
  readonly #frame: Shape;
  #isPassedOn = false;

  /** Takes over `mixtures`, which own their pixels. */
  constructor(mixtures: GpuImage, frame: GpuImage, frames: number, backgroundRatio: number) {
    this.frames = frames;
    this.mixtures = mixtures;
    this.#frame = shapeOf(frame);
    this.mask = latestMask(mixtures, this.#frame);
    this.background = meanBackground(mixtures, this.#frame, backgroundRatio);
    if (Symbol.dispose) Object.assign(this, { [Symbol.dispose]: () => this.dispose() });
  }

  get disposed(): boolean {
    return this.mixtures.disposed;
  }

  dispose(): void {
    // With the recipes gone too, a late use is told of an image that the caller knows.
    for (const image of [this.mask, this.background, this.mixtures]) image.dispose();
  }

  /** The next frame's model has taken its place. */
  retire(): void {
    this.#isPassedOn = true;
    this.dispose();
  }

  /** Throws unless it can learn from `frame`. */
  checkFor(frame: GpuImage): void {
    if (this.#isPassedOn)
      throw new WgcvError(
        'disposed',
        'model was passed on to an earlier call; use the one that call returned',
      );
    if (this.disposed) throw new WgcvError('disposed', 'model was disposed; leave it out to start a new one');
    if (frame.context !== this.mixtures.context)
      throw new WgcvError('argument', 'frame and model belong to different contexts');
    const [learnt, given] = [formatText(this.#frame), formatText(frame)];
    if (given === learnt) return;
    throw new WgcvError(
      'argument',
      `frame must be like those that the model has learnt from (${learnt}), got ${given}; ` +
        'dispose the model and leave it out to start a new one',
    );
  }
}

export function parseModel(model: BackgroundModel, name: string, frame: GpuImage): Model {
  if (!(model instanceof Model)) throw mustBe(name, 'the model that the last call returned', model);
  model.checkFor(frame);
  return model;
}
