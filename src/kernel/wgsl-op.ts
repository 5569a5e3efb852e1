import { BORDERS, type Border } from '../core/border.ts';
import { checkOptions, checkParam } from '../core/check.ts';
import type { Context } from '../core/context.ts';
import { mustBe } from '../core/errors.ts';
import { ALL_CHANNELS, ARITHMETIC_DEPTHS, type Shape } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { MAX_KERNEL_SIZE } from '../core/limits.ts';
import type { Param, Params } from '../core/params.ts';
import { mapColor, recipe, shapeOf } from '../core/recipe.ts';
import { grow, type Point, type Rect } from '../core/rect.ts';
import { f32, i32, u32, type Data, type Input, type Uniform } from '../core/step.ts';
import { SHAPE_PARAMS } from '../io/from-array.ts';
import { hasWords, shaderFor, type Access } from './adapter.ts';
import { givenName } from './user-shader.ts';

type Checked = Record<string, unknown>;
type FixedOrFrom<V, T> = T | ((values: V) => T);

/** How an op's result differs from its first image. */
export type OutputShape = Partial<Omit<Shape, 'slices'>>;

/** An op whose work is one WGSL function. `V` is its checked arguments and options. */
export interface WgslForm<V = Checked, Output = OutputShape> {
  /** Defines `fn pixel(color: vec4f, at: vec2i) -> vec4f`, with one colour for each image that is not sampled. */
  readonly wgsl: string;
  /** How far from `at` the function reads, with `image_pixel(position)`: pixels, or `[x, y]`. */
  readonly reach?: FixedOrFrom<V, number | readonly [number, number]>;
  /**
   * The images that may be of any size, and are read only by position: anywhere, or within the rectangle that a
   * function gives for each tile of the result.
   */
  readonly samples?: Readonly<Record<string, 'all' | ((tile: Rect, values: V) => Rect)>>;
  /** What lies outside the image, unless the op has a `border` option. Default `'reflect101'`. */
  readonly border?: Border;
  readonly output?: FixedOrFrom<V, Output>;
  /** Stores the function's alpha, in place of the picture's own. */
  readonly writesAlpha?: boolean;
}

const REACH: Param = { type: 'size', min: 0, limit: MAX_KERNEL_SIZE >> 1 };
const BORDER: Param = { type: 'enum', values: BORDERS, default: 'reflect101' };
const OUTPUT = {
  width: { type: 'i32', min: 1, optional: true },
  height: { type: 'i32', min: 1, optional: true },
  depth: { type: 'enum', values: ARITHMETIC_DEPTHS, optional: true },
  channels: { type: 'enum', values: ALL_CHANNELS, optional: true },
  alpha: { type: 'bool', optional: true },
  colorSpace: { type: 'enum', values: SHAPE_PARAMS.colorSpace.values, optional: true },
} as const;
/** How much a function reads from a sampled image is unknown, so this many taps are assumed. */
const SAMPLE_COST = 16;

export function isImage({ type }: Param): boolean {
  return type === 'image' || type === 'mask';
}

function uniformOf(param: Param, value: unknown): Uniform {
  const numbers = [value as number].flat();
  switch (param.type) {
    case 'enum':
      if (hasWords(param)) return i32(param.values!.indexOf(value as string));
      return (param.values!.every(Number.isInteger) ? i32 : f32)(...numbers);
    case 'point':
      return f32((value as Point).x, (value as Point).y);
    case 'bool':
    case 'u32':
      return u32(Number(value));
    case 'i32':
    case 'size':
      return i32(...numbers);
    default:
      return f32(...numbers);
  }
}

/** The pixels that sampling within a user's rectangle touches, the neighbours of `image_linear` included. */
function pixelsOf(rect: Rect, name: string): Rect {
  const side = (key: keyof Rect): number =>
    checkParam({ type: 'f32' }, rect?.[key], `the ${key} that samples.${name} gives`) as number;
  const [x, y] = [Math.floor(side('x')) - 1, Math.floor(side('y')) - 1];
  const [right, bottom] = [Math.ceil(rect.x + side('width')) + 1, Math.ceil(rect.y + side('height')) + 1];
  return { x, y, width: Math.max(1, right - x), height: Math.max(1, bottom - y) };
}

/** What an op that has no image starts from. */
function blank(context: Context, { width, height }: OutputShape): Shape & { context: Context } {
  if (!width || !height)
    throw mustBe('output', 'given a width and a height, as the op has no image', { width, height });
  return { context, width, height, slices: 1, channels: 1, depth: 'u8', alpha: false, colorSpace: 'srgb' };
}

/** The `build` of an op that is defined by a WGSL function. `params` holds its arguments and its options. */
export function buildFromWgsl(name: string, params: Params, form: WgslForm): (values: Checked) => GpuImage {
  const { samples = {} } = form;
  const [firstName] = Object.keys(params);
  const hasBorderOption = params.border?.type === 'enum' && (form.reach !== undefined || !!form.samples);
  const imageNames = Object.keys(params).filter((key) => isImage(params[key]));
  if (imageNames.includes('dst')) throw mustBe('the name of an image', "other than 'dst'", 'dst');
  const accessOf = (key: string): Access =>
    Object.hasOwn(samples, key) ? 'sampled' : form.reach === undefined ? 'plain' : 'near';
  const accesses = new Map(imageNames.map((key) => [key, accessOf(key)]));
  const wgsl = shaderFor(name, form.wgsl, params, accesses);

  return (values) => {
    const settle = (field: unknown): unknown => (typeof field === 'function' ? field(values) : field);
    const images = imageNames.map((key) => values[key] as GpuImage);
    const changes = checkOptions(OUTPUT, settle(form.output));
    const like = images[0] ?? blank(values[firstName] as Context, changes);
    const { width, height } = shapeOf(like, changes);
    const [x, y] =
      form.reach === undefined ? [0, 0] : (checkParam(REACH, settle(form.reach), 'reach') as number[]);
    const border = checkParam(BORDER, hasBorderOption ? values.border : form.border, 'border') as Border;
    const borderValue =
      params.borderValue?.type === 'perChannel' ? (values.borderValue as number[]) : undefined;

    const inputs: Record<string, Input> = {};
    const uniforms: Record<string, Uniform> = { size: i32(width, height) };
    let cost = 1;
    imageNames.forEach((key, index) => {
      const [image, access, sampled] = [images[index], accesses.get(key), samples[key]];
      uniforms[`size${index}`] = i32(image.width, image.height);
      if (access === 'sampled') {
        const region =
          sampled === 'all' ? sampled : (tile: Rect): Rect => pixelsOf(sampled(tile, values), key);
        inputs[`in${index}`] = { image, region, border, borderValue };
        cost += SAMPLE_COST;
        return;
      }
      if (image.width !== width || image.height !== height) {
        throw mustBe(key, `${width} × ${height}, as the result is, or be listed in samples`, image);
      }
      if (access === 'near' && !inputs.centre) inputs.centre = { image };
      const near = { region: (tile: Rect): Rect => grow(tile, x, y), border, borderValue };
      inputs[`in${index}`] = access === 'near' ? { image, ...near } : { image };
      cost += (2 * x + 1) * (2 * y + 1);
    });

    const data: Record<string, Data> = {};
    for (const [key, param] of Object.entries(params)) {
      if (param.type === 'numbers')
        data[givenName(`params_${key}`)] = new Float32Array(values[key] as number[]);
      else if (!isImage(param) && param.type !== 'context')
        uniforms[`${key}_`] = uniformOf(param, values[key]);
    }
    const step = { name, inputs, wgsl, uniforms, data, cost };
    // A sampled picture has no alpha at `at` to carry over.
    const carriesAlpha = !form.writesAlpha && images.length > 0 && accesses.get(imageNames[0]) !== 'sampled';
    return carriesAlpha
      ? mapColor(images[0], step, changes)
      : recipe(like, { kind: 'map', ...step }, changes);
  };
}
