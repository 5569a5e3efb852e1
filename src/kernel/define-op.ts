import { BORDERS } from '../core/border.ts';
import { checkOptions, checkParam } from '../core/check.ts';
import {
  defineOp as defineTrustedOp,
  ONE_IMAGE,
  type OneImage,
  type Op,
  type OpDefinition as TrustedDefinition,
} from '../core/define-op.ts';
import { mustBe, naming, WgcvError } from '../core/errors.ts';
import { ALL_CHANNELS, ALL_DEPTHS, ARITHMETIC_DEPTHS } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import type { Param, Params, Values } from '../core/params.ts';
import { checkName, checkObject } from './names.ts';
import type { BuiltCall, WgslCall } from './op-types.ts';
import { buildFromWgsl, isImage, type OutputShape, type WgslForm } from './wgsl-op.ts';

/** An op has either `wgsl` or `build`. */
export interface OpDefinition<P extends Params = Params, A extends Params = OneImage>
  extends Omit<Partial<TrustedDefinition<P, A>>, 'resolves'>, Partial<WgslForm<Values<A> & Values<P>>> {
  readonly name: string;
}

type Checked<P extends Params, A extends Params> = Values<A> & Values<P>;
type Described<P extends Params, A extends Params> = Omit<
  Partial<TrustedDefinition<P, A>>,
  'build' | 'resolves'
> & { readonly name: string };

const WGSL_TYPES = 'f32 i32 u32 bool enum pair size perChannel numbers point image mask context'.split(' ');
const WGSL_FIELDS = ['reach', 'samples', 'border', 'output', 'writesAlpha'] as const;

const anything = { type: 'custom', optional: true } as const;
const FIELDS = {
  name: anything,
  help: anything,
  args: anything,
  params: anything,
  depths: anything,
  channels: anything,
  volumes: { type: 'bool', optional: true },
  example: anything,
  build: anything,
  wgsl: anything,
  reach: anything,
  samples: anything,
  border: { type: 'enum', values: BORDERS, optional: true },
  output: anything,
  writesAlpha: { type: 'bool', optional: true },
} as const;

function checkChoices(given: unknown, choices: readonly (string | number)[], name: string): void {
  if (given === undefined) return;
  if (!Array.isArray(given) || given.length === 0) throw mustBe(name, 'a list', given);
  for (const item of given) checkParam({ type: 'enum', values: choices }, item, `each of ${name}`);
}

function checkParamDefinition(name: string, param: Param, forWgsl: boolean): void {
  const { type, values, optional, parse } = checkObject(param, name);
  const types = forWgsl ? WGSL_TYPES : [...WGSL_TYPES, 'custom'];
  checkParam({ type: 'enum', values: types }, type, `${name}.type`);
  if (type === 'enum' && !(Array.isArray(values) && values.length > 0)) {
    throw mustBe(`${name}.values`, 'a list of choices', values);
  }
  if (param.default !== undefined && !parse) checkParam(param, undefined, `${name}.default`);
  if (!forWgsl) return;
  checkName(name, 'the name of a parameter');
  if ((optional && param.default === undefined) || (values && type !== 'enum')) {
    throw new WgcvError('argument', `${name} must always be of type ${type}, because wgsl reads it`);
  }
}

function checkDefinition(definition: OpDefinition<Params, Params>): void {
  checkOptions(FIELDS, checkObject(definition, 'the definition'));
  const { name, args = ONE_IMAGE, params = {}, wgsl, build, depths, channels } = definition;
  checkName(name, 'name');
  if (build === undefined) {
    if (typeof wgsl !== 'string') throw mustBe('wgsl', 'WGSL text, unless there is a build', wgsl);
  } else {
    if (typeof build !== 'function') throw mustBe('build', 'a function', build);
    const field = (['wgsl', ...WGSL_FIELDS] as const).find((key) => definition[key] !== undefined);
    if (field) throw new WgcvError('argument', `an op with a build cannot also have ${field}`);
  }
  checkChoices(depths, build ? ALL_DEPTHS : ARITHMETIC_DEPTHS, 'depths');
  checkChoices(channels, ALL_CHANNELS, 'channels');
  const positional = Object.entries<Param>(checkObject(args, 'args'));
  for (const [key, param] of [...positional, ...Object.entries(checkObject(params, 'params'))]) {
    checkParamDefinition(key, param, !build);
  }
  const twice = positional.find(([key]) => Object.hasOwn(params, key));
  if (twice) throw new WgcvError('argument', `${twice[0]} is in both args and params`);
  const first = positional[0]?.[1].type;
  const all: Params = { ...args, ...params };
  const wanted = Object.values(all).some(isImage) ? 'image' : 'context';
  if (build ? !first : first !== wanted)
    throw mustBe('the first of args', 'an image or, if there is none, a context', first);
  for (const [key, region] of Object.entries(checkObject(definition.samples ?? {}, 'samples'))) {
    if (all[key]?.type !== 'image') throw mustBe('each key of samples', 'the name of an image', key);
    if (region !== 'all' && typeof region !== 'function')
      throw mustBe(`samples.${key}`, "'all' or a function", region);
  }
}

/** WGSL has no doubles, and reads images at the same positions unless some are sampled. */
function alignImages(params: Params, samples: object | undefined): Params {
  const aligned = (param: Param): Param => ({
    depths: ARITHMETIC_DEPTHS,
    ...param,
    ...(!samples && { same: ['size', ...(param.same ?? [])] }),
  });
  return Object.fromEntries(
    Object.entries(params).map(([name, param]) => [name, isImage(param) ? aligned(param) : param]),
  );
}

/** Makes an op of your own, from a WGSL function or from other ops. It fuses and tiles like the library's. */
export function defineOp<const P extends Params = {}, const A extends Params = OneImage, Result = GpuImage>(
  definition: Described<P, A> & { readonly build: (values: Checked<P, A>) => Result },
): Op<BuiltCall<P, A, Result>>;
export function defineOp<
  const P extends Params = {},
  const A extends Params = OneImage,
  const Output extends OutputShape = {},
>(definition: Described<P, A> & WgslForm<Checked<P, A>, Output>): Op<WgslCall<P, A, Output>>;
export function defineOp<const P extends Params = {}, const A extends Params = OneImage>(
  definition: OpDefinition<P, A>,
): Op<BuiltCall<P, A, GpuImage>>;
/* @__NO_SIDE_EFFECTS__ */
export function defineOp(given: object): Op {
  return naming('defineOp', () => {
    const definition = given as OpDefinition<Params, Params>;
    checkDefinition(definition);
    const info = Object.fromEntries(
      Object.entries(definition).filter(([, value]) => value !== undefined),
    ) as TrustedDefinition<Params, Params>;
    if (definition.build)
      return defineTrustedOp({ ...info, resolves: definition.build.constructor.name === 'AsyncFunction' });
    const { name, reach, samples } = definition;
    const isFlat = reach !== undefined || samples !== undefined;
    const { volumes = !isFlat } = definition;
    if (volumes && isFlat) throw mustBe('volumes', 'false for an op with a reach or samples', volumes);
    const [args, params] = [definition.args ?? ONE_IMAGE, definition.params ?? {}].map((each) =>
      alignImages(each, samples),
    );
    const build = buildFromWgsl(name, { ...args, ...params }, definition as WgslForm);
    const example = (image: GpuImage): unknown[] =>
      Object.values(args).map(({ type }) => (type === 'context' ? image.context : image));
    return defineTrustedOp({ example, ...info, args, params, volumes, build });
  });
}
