import { BORDERS, type Border } from '../core/border.ts';
import { checkOptions, checkParam } from '../core/check.ts';
import { mustBe, WgcvError } from '../core/errors.ts';
import { ALL_CHANNELS, ARITHMETIC_DEPTHS, type Format } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { MAX_KERNEL_SIZE } from '../core/limits.ts';
import type { Param, Params } from '../core/params.ts';
import { mapColor, recipe } from '../core/recipe.ts';
import { grow, type Point, type Rect } from '../core/rect.ts';
import { shaderFromText, type Shader } from '../core/shader.ts';
import { f32, i32, u32, type Data, type Input, type Uniform } from '../core/step.ts';

type Checked = Record<string, unknown>;
type FixedOrFrom<V, T> = T | ((values: V) => T);

/** An op whose work is one WGSL function. `V` is its checked arguments and options. */
export interface WgslForm<V = Checked> {
  /** Defines `fn pixel(color: vec4f, at: vec2i) -> vec4f`, with one more colour for each further image. */
  readonly wgsl: string;
  /** How far from `at` the function reads, with `image_pixel(position)`: pixels, or `[x, y]`. */
  readonly reach?: FixedOrFrom<V, number | readonly [number, number]>;
  /** What lies outside the image, unless the op has a `border` option. Default `'reflect101'`. */
  readonly border?: Border;
  /** How the result's format differs from the first image's. */
  readonly output?: FixedOrFrom<V, Partial<Format>>;
  /** Stores the function's alpha, in place of the picture's own. */
  readonly writesAlpha?: boolean;
}

const REACH: Param = { type: 'size', min: 0, limit: MAX_KERNEL_SIZE >> 1 };
const BORDER: Param = { type: 'enum', values: BORDERS, default: 'reflect101' };
const OUTPUT = {
  depth: { type: 'enum', values: ARITHMETIC_DEPTHS, optional: true },
  channels: { type: 'enum', values: ALL_CHANNELS, optional: true },
  alpha: { type: 'bool', optional: true },
} as const;

export function isImage({ type }: Param): boolean {
  return type === 'image' || type === 'mask';
}

const hasWords = ({ values }: Param): boolean => !!values?.some((value) => typeof value === 'string');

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

/** The user's text. Parameters get a trailing `_`, so that reserved words such as `type` can name them. */
function userShader(name: string, params: Params, text: string, images: string[]): Shader {
  const shader = shaderFromText(name, text);
  const signature = /\bfn\s+pixel\s*\(([^)]*)\)/.exec(shader.code);
  if (signature?.[1].split(':').length !== images.length + 2) {
    const wanted = `fn pixel(color: vec4f, ${'other: vec4f, '.repeat(images.length - 1)}at: vec2i) -> vec4f`;
    throw new WgcvError('argument', `the wgsl of ${name} must define ${wanted}`);
  }
  const code = shader.code.replace(/\bparams\.(\w+)/g, (use, key: string) => {
    if (!Object.hasOwn(params, key)) return use;
    const { type } = params[key];
    return type === 'numbers' ? `${key}_` : type === 'bool' ? `(${use}_!=0)` : `${use}_`;
  });
  // A fused input has no `size` function of its own.
  const size = new RegExp(`\\b(${images.join('|')})_size\\(\\)`, 'g');
  return { ...shader, code: code.replace(size, 'params.size') };
}

/** The map that calls `pixel` in floats, whatever the depths, and the names that `pixel` may use. */
function adapterCode(params: Params, images: string[], reaches: boolean): string {
  let code = '';
  for (const [key, param] of Object.entries(params)) {
    if (!hasWords(param)) continue;
    const words = param.values!.map((value) => String(value).replace(/\W/g, '_'));
    words.forEach(
      (word, index) => (code += words.indexOf(word) === index ? `const ${key}_${word}=${index};` : ''),
    );
  }
  for (const image of reaches ? images : []) {
    code += `fn ${image}_pixel(at:vec2i)->vec4f{return vec4f(${image}_sample(at));}`;
  }
  const direct = reaches ? ['centre'] : images;
  const colors = images.map((image, index) =>
    direct[index] ? `vec4f(color${index})` : `${image}_pixel(at)`,
  );
  const args = direct.map((image, index) => `color${index}:${image}_Pixel`);
  return `${code}fn map(${args.join()},at:vec2i)->dst_Pixel{return dst_saturate(pixel(${colors.join()},at));}`;
}

/** The `build` of an op that is defined by a WGSL function. `params` holds its arguments and its options. */
export function buildFromWgsl(name: string, params: Params, form: WgslForm): (values: Checked) => GpuImage {
  const images = Object.keys(params).filter((key) => isImage(params[key]));
  const taken = images.find((image) => ['dst', 'out', 'centre'].includes(image));
  if (taken) throw mustBe('the name of an image', "other than 'dst', 'out' and 'centre'", taken);
  const reaches = form.reach !== undefined;
  const wgsl = {
    file: `(generated for ${name})`,
    code: adapterCode(params, images, reaches),
    includes: [userShader(name, params, form.wgsl, images)],
  };

  return (values) => {
    const settle = (field: unknown): unknown => (typeof field === 'function' ? field(values) : field);
    const first = values[images[0]] as GpuImage;
    const [x, y] = reaches ? (checkParam(REACH, settle(form.reach), 'reach') as number[]) : [0, 0];
    const around = reaches && {
      region: (rect: Rect): Rect => grow(rect, x, y),
      border: checkParam(
        BORDER,
        params.border?.type === 'enum' ? values.border : form.border,
        'border',
      ) as Border,
      borderValue: params.borderValue?.type === 'perChannel' ? (values.borderValue as number[]) : undefined,
    };
    const inputs: Record<string, Input> = reaches ? { centre: { image: first } } : {};
    const uniforms: Record<string, Uniform> = { size: i32(first.width, first.height) };
    const data: Record<string, Data> = {};
    for (const [key, param] of Object.entries(params)) {
      if (isImage(param)) inputs[key] = { image: values[key] as GpuImage, ...around };
      else if (param.type === 'numbers') data[`${key}_`] = new Float32Array(values[key] as number[]);
      else uniforms[`${key}_`] = uniformOf(param, values[key]);
    }
    const step = { name, inputs, wgsl, uniforms, data, cost: (2 * x + 1) * (2 * y + 1) * images.length };
    const changes = checkOptions(OUTPUT, settle(form.output));
    return form.writesAlpha
      ? recipe(first, { kind: 'map', ...step }, changes)
      : mapColor(first, step, changes);
  };
}
