import { checkOptions, checkParam } from '../core/check.ts';
import { mustBe, WgcvError } from '../core/errors.ts';
import { ALL_DEPTHS, type Shape } from '../core/format.ts';
import { GpuImage } from '../core/image.ts';
import { checkSize } from '../core/limits.ts';
import { shapeOf } from '../core/recipe.ts';
import { boundsOf } from '../core/rect.ts';
import type { DataArray, Uniform } from '../core/step.ts';
import { depthOf } from '../core/typed-arrays.ts';
import type { Context } from '../core/context.ts';
import { engineOf } from '../gpu/engine.ts';
import { SHAPE_PARAMS } from '../io/from-array.ts';
import { bytesOf } from '../plan/surface.ts';
import { checkName, checkObject } from './names.ts';

type Numbers = number | readonly number[];

/** An image that the kernel writes: zeros in a given shape or in another image's, or a copy of an image. */
export type KernelOutput =
  | (Partial<Shape> & ({ readonly like: GpuImage } | Pick<Shape, 'width' | 'height' | 'depth'>))
  | { readonly copyOf: GpuImage };

export type KernelArg =
  | GpuImage
  | KernelOutput
  | ArrayBufferView
  | number
  | boolean
  | { readonly f32: Numbers }
  | { readonly i32: Numbers }
  | { readonly u32: Numbers };

export type ImageArg =
  | { readonly kind: 'input'; readonly shape: GpuImage }
  | { readonly kind: 'output'; readonly shape: Shape; readonly copyOf?: GpuImage };

export type Arg = { readonly name: string } & (
  | ImageArg
  | { readonly kind: 'array'; readonly type: Uniform['type']; readonly data: DataArray }
  | ({ readonly kind: 'scalar' } & Uniform)
);

const OUTPUT = { ...SHAPE_PARAMS, depth: { type: 'enum', values: ALL_DEPTHS } } as const;
const RANGES = { f32: {}, i32: { min: -(2 ** 31), max: 2 ** 31 - 1 }, u32: { max: 2 ** 32 - 1 } };

export function tooLarge(name: string, bytes: number, limit: number): WgcvError {
  const advice = 'a kernel binds each argument whole, so crop it, or use defineOp, which tiles';
  return new WgcvError(
    'limit',
    `args.${name} takes ${bytes} bytes but one binding holds ${limit}; ${advice}`,
  );
}

function parseScalar(name: string, type: Uniform['type'], given: unknown): Arg {
  const list = [given].flat();
  if (list.length < 1 || list.length > 4) throw mustBe(`args.${name}`, 'one to four numbers', given);
  const values = list.map((value) => checkParam({ type, ...RANGES[type] }, value, `args.${name}`) as number);
  return { name, kind: 'scalar', type, values };
}

/** Copies the array, widening small elements to the 32 bits that WGSL has. */
function parseArray(name: string, given: Uint8Array): Arg {
  const depth = given[Symbol.toStringTag] === ('Uint32Array' as string) ? 'u32' : depthOf(given);
  if (!depth || depth === 'f64' || given.length === 0) {
    throw mustBe(`args.${name}`, 'a typed array that is not empty, with elements of up to 32 bits', given);
  }
  const type = `${depth[0]}32` as Uniform['type'];
  const data = { f32: Float32Array, i32: Int32Array, u32: Uint32Array }[type];
  return { name, kind: 'array', type, data: new data(given) };
}

function parseArg(name: string, given: unknown, context: Context): Arg {
  const label = `args.${name}`;
  const ownImage = (value: unknown): GpuImage => {
    const image = checkParam({ type: 'image', volumes: true }, value, label) as GpuImage;
    if (image.context !== context) throw new WgcvError('argument', `${label} belongs to a different context`);
    return image;
  };
  if (given instanceof GpuImage) return { name, kind: 'input', shape: ownImage(given) };
  if (typeof given === 'number') return parseScalar(name, 'f32', given);
  if (typeof given === 'boolean') return parseScalar(name, 'u32', Number(given));
  if (ArrayBuffer.isView(given)) return parseArray(name, given as Uint8Array);
  if (typeof given !== 'object' || !given || Array.isArray(given) || given instanceof Promise) {
    throw mustBe(label, 'an image, an output, a typed array, a number or the like of { i32: 3 }', given);
  }
  const { like, ...fields } = given as Record<string, unknown>;
  const [key, ...others] = Object.keys(given);
  if (others.length === 0 && Object.hasOwn(RANGES, key)) return parseScalar(name, key as 'f32', fields[key]);
  if (others.length === 0 && key === 'copyOf') {
    const copyOf = ownImage(fields.copyOf);
    return { name, kind: 'output', shape: copyOf, copyOf };
  }
  const inherited = 'like' in given && shapeOf(ownImage(like), fields);
  const shape = checkOptions(OUTPUT, { ...fields, ...inherited });
  if (fields.alpha && shape.channels !== 4) throw mustBe(`${label}.channels`, '4 with alpha', shape.channels);
  checkSize(shape);
  return { name, kind: 'output', shape };
}

/** Checks a kernel's arguments, which keep their order, against the device's limits. */
export function parseArgs(given: object, context: Context): Arg[] {
  const { bindingBytes, maxBindings } = engineOf(context).limits;
  const args = Object.entries(checkObject(given, 'args')).map(([name, value]) => {
    checkName(name, 'the name of an argument');
    const arg = parseArg(name, value, context);
    const bytes =
      'shape' in arg ? bytesOf(arg.shape, boundsOf(arg.shape)) : 'data' in arg ? arg.data.byteLength : 0;
    if (bytes > bindingBytes) throw tooLarge(name, bytes, bindingBytes);
    return arg;
  });
  const buffers = args.filter(({ kind }) => kind !== 'scalar').length;
  if (buffers > maxBindings)
    throw mustBe('the number of images and arrays', `at most ${maxBindings}`, buffers, 'limit');
  return args;
}
