import type { OptionsArg } from '../core/define-op.ts';
import type { Channels, Depth } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import type { Given, Params } from '../core/params.ts';

// The signature of a user's op, from its definition. A type does not know the order of an object's keys, so the
// arguments are counted, and each after the first may be of any of their types.

type Intersected<Union> = (Union extends unknown ? (each: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;
type OneOf<Union> =
  Intersected<Union extends unknown ? () => Union : never> extends () => infer One ? One : never;

/** A tuple with one `Item` for each of the keys. */
type OneEach<Keys, Item> = [Keys] extends [never] ? [] : [Item, ...OneEach<Exclude<Keys, OneOf<Keys>>, Item>];

type KeysOf<A extends Params, Kind> = { [Name in keyof A]: A[Name] extends Kind ? Name : never }[keyof A];
type ContextKeys<A extends Params> = KeysOf<A, { readonly type: 'context' }>;
type ImageKeys<A extends Params> = KeysOf<A, { readonly type: 'image' }>;
type OptionalKeys<A extends Params> = KeysOf<A, { readonly default: unknown } | { readonly optional: true }>;

/** The arguments named `Keys`, and then the options, which come only after them all. */
type Rest<A extends Params, Keys extends keyof A, P extends Params> =
  | [...OneEach<Keys, Given<A[Keys]>>, ...OptionsArg<P>]
  | ([] extends OptionsArg<P>
      ? [
          ...OneEach<Exclude<Keys, OptionalKeys<A>>, Given<A[Keys]>>,
          ...Partial<OneEach<Keys & OptionalKeys<A>, Given<A[Keys]>>>,
        ]
      : never);

/** The arguments after the first, which is the context if there is one, and else an image. */
type Later<A extends Params, P extends Params> = Rest<
  A,
  Exclude<keyof A, [ContextKeys<A>] extends [never] ? OneOf<ImageKeys<A>> : ContextKeys<A>>,
  P
>;

type Field<Output, Name extends string, Kind, Otherwise> = Output extends {
  readonly [Key in Name]: infer Value extends Kind;
}
  ? Value
  : Name extends keyof Output
    ? Kind
    : Otherwise;

type Made<Output, D extends Depth, C extends Channels> = GpuImage<
  Field<Output, 'depth', Depth, D>,
  Field<Output, 'channels', Channels, C>
>;

/** An op that is made of WGSL. `Output` is how its result differs from its first image. */
export type WgslCall<P extends Params, A extends Params, Output> = [ContextKeys<A>] extends [never]
  ? <D extends Depth, C extends Channels>(image: GpuImage<D, C>, ...rest: Later<A, P>) => Made<Output, D, C>
  : (context: Given<A[ContextKeys<A>]>, ...rest: Later<A, P>) => Made<Output, 'u8', 1>;

/** An op that is made of other ops, whose first argument may be of any type. */
export type BuiltCall<P extends Params, A extends Params, Result> = (...all: Rest<A, keyof A, P>) => Result;
