import type { Context } from './context.ts';
import { WgcvError } from './errors.ts';
import type { Channels, ColorSpace, Depth, Shape } from './format.ts';
import { checkSize, MAX_RECIPE_DEPTH, sizeText } from './limits.ts';
import { inputsOf, type Holding, type Step } from './step.ts';

/** `[Symbol.dispose]`, for users whose TypeScript library has the symbol. */
export type Disposer = SymbolConstructor extends { readonly dispose: infer Key extends symbol }
  ? Record<Key, () => void>
  : object;

let forgotten: FinalizationRegistry<Holding> | undefined;

// oxlint-disable-next-line no-unused-vars, no-unsafe-declaration-merging -- the type parameters must match the class
export interface GpuImage<D extends Depth = Depth, C extends Channels = Channels> extends Disposer {}

/** An immutable image: either pixels on the GPU, or a recipe for computing them. */
// oxlint-disable-next-line no-unsafe-declaration-merging -- the static block sets that member
export class GpuImage<D extends Depth = Depth, C extends Channels = Channels> {
  readonly context: Context;
  readonly width: number;
  readonly height: number;
  /** More than 1 for a volume. */
  readonly slices: number;
  readonly channels: C;
  readonly depth: D;
  /** Whether the fourth channel is straight alpha, which makes the image a picture. */
  readonly alpha: boolean;
  readonly colorSpace: ColorSpace;
  /** @internal True when the picture is known to have no transparency. */
  opaque: boolean;
  /** @internal */
  readonly step: Step;
  /** @internal */
  readonly inputs: readonly GpuImage[];
  /** @internal Whether its recipe has a deferred step, which spares most jobs the search for one. */
  readonly defers: boolean;
  /** @internal Marks it as seen by a walk over a recipe, which is much quicker than a Set. */
  lastWalk = 0;
  #recipeDepth = 0;
  #disposed = false;

  /** @internal */
  constructor(context: Context, shape: Shape, step: Step, opaque = false) {
    checkSize(shape);
    this.inputs = inputsOf(step);
    this.defers = step.kind === 'deferred';
    for (const input of this.inputs) {
      this.defers ||= input.defers;
      if (input.context !== context)
        throw new WgcvError('argument', 'the images belong to different contexts');
      this.#recipeDepth = Math.max(this.#recipeDepth, input.#recipeDepth + 1);
    }
    if (this.#recipeDepth > MAX_RECIPE_DEPTH) {
      throw new WgcvError(
        'limit',
        `a recipe can be ${MAX_RECIPE_DEPTH} steps deep; use keep to cut it short`,
      );
    }
    this.context = context;
    this.width = shape.width;
    this.height = shape.height;
    this.slices = shape.slices;
    this.channels = shape.channels as C;
    this.depth = shape.depth as D;
    this.alpha = shape.alpha;
    this.colorSpace = shape.colorSpace;
    this.opaque = opaque && shape.alpha;
    this.step = step;
    if ('holding' in step) {
      forgotten ??= new FinalizationRegistry((holding) => holding.release());
      forgotten.register(this, step.holding, this);
    }
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** `image.pipe(op, ...rest)` is `op(image, ...rest)`. */
  pipe<const Rest extends unknown[], Result>(
    op: (image: this, ...rest: Rest) => Result,
    // Mapped, so that the op has the last word on `Rest` and an unknown option is an error.
    ...rest: { [Index in keyof Rest]: Rest[Index] }
  ): Result {
    return op(this, ...rest);
  }

  /** Frees the image's own memory once the work already asked for is done. Safe to repeat. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    if ('holding' in this.step) {
      forgotten!.unregister(this);
      this.step.holding.release();
    }
  }

  toString(): string {
    const kind = this.alpha ? 'picture' : this.slices > 1 ? 'volume' : 'image';
    return `a ${sizeText(this)} ${this.depth} ${kind} with ${this.channels} channel${this.channels > 1 ? 's' : ''}`;
  }

  static {
    // oxlint-disable-next-line unbound-method -- it stays a method
    if (Symbol.dispose) this.prototype[Symbol.dispose] = this.prototype.dispose;
  }
}
