import fromHalf from '../../shaders/io/from-half.wgsl';
import swapRedBlue from '../../shaders/io/swap-red-blue.wgsl';
import toHalf from '../../shaders/io/to-half.wgsl';
import { mustBe } from '../core/errors.ts';
import type { Channels, Depth, Format } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { recipe } from '../core/recipe.ts';
import type { Shader } from '../core/shader.ts';

/** How a texture format's texels become an image. */
export interface Texels extends Format {
  /** The depth that has the texels' bytes. */
  readonly stored: Depth;
  /** The maps from those bytes to the image and back, if they differ. */
  readonly decode?: Shader;
  readonly encode?: Shader;
}

/** The first of each depth is its default. */
const DEPTHS: Readonly<Record<string, Depth>> = {
  '8unorm': 'u8',
  '8unorm-srgb': 'u8',
  '8uint': 'u8',
  '8sint': 'i8',
  '8snorm': 'i8',
  '16uint': 'u16',
  '16unorm': 'u16',
  '16sint': 'i16',
  '16snorm': 'i16',
  '32sint': 'i32',
  '32float': 'f32',
  '16float': 'f32',
};

export function texelsOf(format: GPUTextureFormat): Texels {
  const [, order, type] = /^(r|rg|rgba|bgra)(\d.*)$/.exec(format) ?? [];
  const depth = DEPTHS[type];
  if (!depth) {
    const wanted = `r, rg, rgba or bgra with one of ${Object.keys(DEPTHS).join(', ')}`;
    throw mustBe('the format', wanted, format, 'unsupported');
  }
  const channels = order.length as Channels;
  const plain = { depth, stored: depth, channels, alpha: channels === 4 && type.startsWith('8unorm') };
  if (type === '16float') return { ...plain, stored: 'u16', decode: fromHalf, encode: toHalf };
  return order === 'bgra' ? { ...plain, decode: swapRedBlue, encode: swapRedBlue } : plain;
}

export function recoded(image: GpuImage, wgsl: Shader, depth: Depth): GpuImage {
  return recipe(image, { kind: 'map', name: 'texels', inputs: { src: { image } }, wgsl }, { depth });
}

/** The image whose bytes are the texels of `format`. */
export function asTexels(image: GpuImage, format: GPUTextureFormat): GpuImage {
  const { encode, stored } = texelsOf(format);
  return encode ? recoded(image, encode, stored) : image;
}

export function defaultFormat(image: Format): GPUTextureFormat {
  const type = Object.keys(DEPTHS).find((name) => DEPTHS[name] === image.depth);
  if (!type || image.channels === 3) {
    const wanted = 'of 1, 2 or 4 channels and not f64, as textures are (see cvtColor and convertTo)';
    throw mustBe('image', wanted, image, 'unsupported');
  }
  return ('rgba'.slice(0, image.channels) + type) as GPUTextureFormat;
}
