import makeOpaque from '../../shaders/io/make-opaque.wgsl';
import { checkOptions, checkParam } from '../core/check.ts';
import { mustBe, named, naming, WgcvError } from '../core/errors.ts';
import type { ColorSpace, Shape } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { checkSize } from '../core/limits.ts';
import { recipe } from '../core/recipe.ts';
import type { Context } from '../core/context.ts';
import { engineOf } from '../gpu/engine.ts';
import { TEXTURE_ROW_ALIGNMENT as rowAlignment } from '../gpu/usage.ts';
import { replace } from '../run/keep.ts';
import { asShown, type Presentation } from '../files/as-shown.ts';
import { convertColor } from '../files/convert-color.ts';
import { uploadSpace } from './browser-traits.ts';
import { decode, type Decoded } from './decode.ts';
import { depthOf } from '../core/typed-arrays.ts';
import { SHAPE_PARAMS } from './from-array.ts';
import { SIGNAL_PARAM } from '../core/signal.ts';
import { isOpaque } from './opacity.ts';
import { bytesIn } from '../run/rows.ts';
import { createSource } from '../run/source.ts';
import { uploadBitmap } from './upload-bitmap.ts';
import { upload } from './upload.ts';

/** RGBA bytes: an ImageData, or anything shaped like one. */
export interface Pixels {
  readonly data: Uint8ClampedArray | Uint8Array;
  readonly width: number;
  readonly height: number;
  readonly colorSpace?: ColorSpace;
}

export type LoadSource = ImageBitmapSource | Pixels | URL | string;

export interface LoadOptions {
  /** The space to convert colours to. By default an ImageData's own, else `'srgb'`. */
  readonly colorSpace?: ColorSpace;
  readonly signal?: AbortSignal;
}

type Picture = GpuImage<'u8', 4>;

const SOURCE_TAGS = /Blob|File\]|URL|String|Image|Video|Canvas/;

function pictureShape({ width, height }: Pixels | ImageBitmap, colorSpace?: ColorSpace): Shape {
  const shape = { width, height, channels: 4, alpha: true, colorSpace };
  return { ...checkOptions(SHAPE_PARAMS, shape), depth: 'u8' };
}

function fromPixels(
  context: Context,
  pixels: Pixels,
  colorSpace?: ColorSpace,
  presentation: Presentation = {},
): GpuImage {
  const shape = pictureShape(pixels, pixels.colorSpace);
  checkSize(shape);
  const length = shape.width * shape.height * 4;
  if (pixels.data.length !== length) throw mustBe('source.data', `${length} bytes of RGBA`, pixels.data);
  const picture = createSource(
    context,
    shape,
    (surface, outcome) => upload(engineOf(context), bytesIn(pixels.data), surface, outcome),
    { rowAlignment, opaque: isOpaque(pixels.data, shape) },
  );
  return replace(picture, asShown(picture, presentation, colorSpace ?? shape.colorSpace));
}

async function fromBitmap(
  context: Context,
  { bitmap, opaque, padded }: Decoded,
  colorSpace: ColorSpace,
): Promise<GpuImage> {
  const shape = pictureShape(bitmap, await uploadSpace(context, colorSpace));
  const image = uploadBitmap(context, bitmap, shape, opaque);
  const step = { kind: 'map', name: 'makeOpaque', inputs: { src: { image } }, wgsl: makeOpaque } as const;
  return replace(image, convertColor(padded ? recipe(image, step, { opaque }) : image, colorSpace));
}

/** Uploads a file, URL, ImageData, bitmap, `<img>`, video frame or canvas as an upright u8 picture. */
export async function load(context: Context, source: LoadSource, options?: LoadOptions): Promise<Picture> {
  const { colorSpace, signal } = naming('load', () => {
    checkParam({ type: 'context' }, context, 'context');
    const space = { type: 'enum', values: SHAPE_PARAMS.colorSpace.values, optional: true } as const;
    return checkOptions({ colorSpace: space, signal: SIGNAL_PARAM }, options);
  });
  signal?.throwIfAborted();
  const pixels = source as Pixels;
  if (depthOf(pixels?.data) === 'u8')
    return naming('load', () => fromPixels(context, pixels, colorSpace)) as Picture;
  if (!SOURCE_TAGS.test(Object.prototype.toString.call(source))) {
    const kinds = 'a Blob, URL, ImageData, ImageBitmap, <img>, <video>, VideoFrame or canvas';
    throw mustBe('load: source', kinds, source);
  }

  const decoded = await decode(context, source as ImageBitmapSource, signal);
  if ('data' in decoded) {
    signal?.throwIfAborted();
    return naming('load', () => fromPixels(context, decoded, colorSpace, decoded)) as Picture;
  }
  try {
    signal?.throwIfAborted();
    const own = pixels.colorSpace === 'display-p3' ? 'display-p3' : 'srgb';
    const picture = await fromBitmap(context, decoded, colorSpace ?? own);
    if (signal?.aborted) picture.dispose();
    signal?.throwIfAborted();
    return picture as Picture;
  } catch (cause) {
    if ((cause as Error)?.name !== 'SecurityError') throw named('load', cause);
    const advice = "serve it with CORS headers and set crossOrigin = 'anonymous'";
    throw new WgcvError('decode', `load: the source is from another origin; ${advice}`, { cause });
  } finally {
    decoded.bitmap.close();
  }
}
