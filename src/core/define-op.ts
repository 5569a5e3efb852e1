import { checkColorSpaces, checkOptions, checkParam } from './check.ts';
import { naming } from './errors.ts';
import { ALL_CHANNELS, ARITHMETIC_DEPTHS, type Channels, type Depth } from './format.ts';
import { GpuImage } from './image.ts';
import type { Options, Params, Values } from './params.ts';

export type OneImage = { readonly image: { readonly type: 'image' } };

/** What the registry, the docs, the tests and the benchmark know of an op. */
export interface OpInfo {
  readonly name: string;
  readonly help: string;
  /** The arguments before the options, in order. */
  readonly args: Params;
  readonly params: Params;
  /** What the first image may be. */
  readonly depths: readonly Depth[];
  readonly channels: readonly Channels[];
  readonly volumes: boolean;
  /** Its result is a promise, so it reports a bad argument by rejecting, as `read` does. */
  readonly resolves: boolean;
  /** All the arguments of a typical call on `image`. */
  readonly example: (image: GpuImage) => unknown[];
}

export interface OpDefinition<P extends Params, A extends Params> extends Partial<OpInfo> {
  readonly name: string;
  /** One image, named `image`, by default. */
  readonly args?: A;
  readonly params?: P;
  /** Gets the checked arguments and options together, and returns the result. */
  readonly build: (values: Values<A> & Values<P>) => unknown;
}

/**
 * A function made by `defineOp`. Its `definition` is left out of the type, because TypeScript infers nothing
 * through `pipe` from a generic function that is part of an intersection.
 */
export type Op<Signature = (...args: never[]) => unknown> = Signature;

/** The trailing options argument, which may be left out if every option may. */
export type OptionsArg<P extends Params> =
  object extends Options<P> ? [options?: Options<P>] : [options: Options<P>];

/** The options that an op takes, as in `OptionsOf<typeof resize>`. */
export type OptionsOf<F extends (...args: never[]) => unknown> =
  Required<Parameters<F>> extends [...unknown[], infer Last] ? NonNullable<Last> : never;

/** An op on one image whose result has the same depth and channels. */
export type Filter<P extends Params, Depths extends Depth = Depth> = <D extends Depths, C extends Channels>(
  image: GpuImage<D, C>,
  ...options: OptionsArg<P>
) => GpuImage<D, C>;

export const ONE_IMAGE: OneImage = { image: { type: 'image' } };

/** Makes an op from a trusted definition. Annotate the result as `Op<Signature>` where it is not a plain `Filter`. */
/* @__NO_SIDE_EFFECTS__ */
export function defineOp<
  const P extends Params = {},
  const A extends Params = OneImage,
  Signature = Filter<P>,
>(definition: OpDefinition<P, A>): Op<Signature> {
  const info: OpInfo = {
    help: '',
    args: ONE_IMAGE,
    params: {},
    depths: ARITHMETIC_DEPTHS,
    channels: ALL_CHANNELS,
    volumes: false,
    resolves: false,
    example: (image) => [image],
    ...definition,
  };
  const { name, params, depths, channels, volumes } = info;
  const build = definition.build as (values: object) => unknown;
  const args = Object.entries(info.args);
  args[0][1] = { ...args[0][1], depths, channels, volumes };
  const imageNames = [...args, ...Object.entries(params)].flatMap(([key, { type, converted }]) =>
    type === 'image' && !converted ? [key] : [],
  );

  const op = (...given: unknown[]): unknown =>
    naming(name, () => {
      const first = given[0] instanceof GpuImage ? (given[0] as GpuImage) : undefined;
      const checked = args.map(([arg, param], index) => checkParam(param, given[index], arg, first));
      const values: Record<string, unknown> = checkOptions(params, given[args.length], first);
      for (let index = 0; index < args.length; index++) values[args[index][0]] = checked[index];
      if (imageNames.length > 1) checkColorSpaces(imageNames, values);
      return build(values);
    });
  const rejecting = async (...given: unknown[]): Promise<unknown> => op(...given);
  return Object.assign(info.resolves ? rejecting : op, { definition: info }) as Op<Signature>;
}
