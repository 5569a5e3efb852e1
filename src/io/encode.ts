import { checkOptions, checkParam } from '../core/check.ts';
import { messageOf, mustBe, naming, WgcvError } from '../core/errors.ts';
import type { GpuImage } from '../core/image.ts';
import { writePng } from '../files/png/write.ts';
import { bytesIn } from '../run/rows.ts';
import { imageDataSpace } from './browser-traits.ts';
import { checkDisplayable, display, DISPLAY_PARAMS } from './display.ts';
import { isOpaque } from './opacity.ts';
import { PROGRESS_PARAMS } from '../run/read.ts';
import { needGlobal, readImageData, type ImageDataOptions } from './to-image-data.ts';

export interface EncodeOptions extends ImageDataOptions {
  /** A MIME type that the browser can write. `'image/png'` by default. */
  readonly type?: string;
  /** From 0 to 1, for lossy types. */
  readonly quality?: number;
  /** A CSS colour, or `[r, g, b]` from 0 to 255, to flatten onto. White for JPEG; other types keep alpha without it. */
  readonly background?: string | readonly [number, number, number];
}

/** Chromium crops a larger image without a word. */
const LONGEST_SIDES: Readonly<Record<string, number>> = {
  'image/png': 65535,
  'image/jpeg': 65500,
  'image/webp': 16383,
};
/** How much of the progress comes before the encoder, which reports none. */
const READ_SHARE = 0.5;
/** How far a browser's defence against fingerprinting may move a value that is read from a canvas. */
const CANVAS_NOISE = 8;

function onePixelCanvas(colorSpace?: PredefinedColorSpace): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(1, 1).getContext('2d', { colorSpace, willReadFrequently: true })!;
}

function parseType(type: string, name: string): string {
  if (typeof type !== 'string' || !type.includes('/')) throw mustBe(name, "like 'image/png'", type);
  return type.toLowerCase();
}

function parseColor(color: unknown, name: string, image: GpuImage): readonly number[] {
  if (typeof color !== 'string') {
    return checkParam({ type: 'numbers', length: 3, min: 0, max: 255 }, color, name) as number[];
  }
  const paint = onePixelCanvas(image.colorSpace);
  // Text that is no colour leaves the style as it was.
  paint.fillStyle = 'transparent';
  paint.fillStyle = color;
  paint.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = paint.getImageData(0, 0, 1, 1).data;
  if (alpha < 255 - CANVAS_NOISE) throw mustBe(name, 'an opaque CSS colour, or [r, g, b]', color);
  return [red, green, blue];
}

const PARAMS = {
  type: { type: 'custom', default: 'image/png', parse: parseType },
  quality: { type: 'f32', min: 0, max: 1, optional: true },
  background: { type: 'custom', optional: true, parse: parseColor },
} as const;

/** A canvas over the browser's cap may stay blank without an error, so this looks for the most opaque pixel. */
function holds(canvas: OffscreenCanvas, { data, width }: ImageData): boolean {
  let best = data.length - 1;
  for (let index = best; index > 0 && data[best] < 255; index -= 4)
    if (data[index] > data[best]) best = index;
  const pixel = (best - 3) / 4;
  const probe = onePixelCanvas();
  probe.drawImage(canvas, pixel % width, Math.floor(pixel / width), 1, 1, 0, 0, 1, 1);
  return probe.getImageData(0, 0, 1, 1).data[3] >= data[best] - CANVAS_NOISE;
}

/** The bitmap is premultiplied, since Firefox takes it to be whatever it is told. */
async function compress(pixels: ImageData, type: string, quality?: number): Promise<Blob> {
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  const renderer = canvas.getContext('bitmaprenderer')!;
  renderer.transferFromImageBitmap(await createImageBitmap(pixels, { premultiplyAlpha: 'premultiply' }));
  try {
    const blob = await canvas.convertToBlob({ type, quality });
    if (blob.type !== type) throw new Error('this browser has no encoder for that type');
    if (!holds(canvas, pixels))
      throw new Error("that is over this browser's cap on a canvas; resize it first");
    return blob;
  } finally {
    renderer.transferFromImageBitmap(null);
  }
}

/** The image as a file of exactly the type asked for. */
export async function encode(image: GpuImage, options?: EncodeOptions): Promise<Blob> {
  const { type, quality, signal, onProgress, isOurs, reading } = naming('encode', () => {
    checkDisplayable(image);
    needGlobal('OffscreenCanvas');
    const checked = checkOptions({ ...PARAMS, ...DISPLAY_PARAMS, ...PROGRESS_PARAMS }, options, image);
    const longest = LONGEST_SIDES[checked.type];
    if (Math.max(image.width, image.height) > longest) {
      throw mustBe('image', `at most ${longest} pixels a side for ${checked.type}`, image, 'encode');
    }
    const background = checked.background ?? (checked.type === 'image/jpeg' ? [255, 255, 255] : undefined);
    // A canvas would round the colour of partly transparent pixels.
    const isOurs = checked.type === 'image/png' && image.alpha && !image.opaque && !background;
    const colorSpace = isOurs ? image.colorSpace : imageDataSpace(image.colorSpace);
    const picture = display(image, checked.range, background && [...background, 1], colorSpace);
    const report = checked.onProgress && ((done: number): void => checked.onProgress!(done * READ_SHARE));
    return {
      ...checked,
      isOurs,
      reading: readImageData(picture, { signal: checked.signal, onProgress: report }),
    };
  });
  const pixels = await reading;
  // The browser's encoder is the quicker, where it loses nothing.
  const isSafe =
    (pixels.colorSpace ?? 'srgb') === image.colorSpace && isOpaque(pixels.data, { alpha: true, depth: 'u8' });
  const writing = isOurs && !isSafe ? writePng(bytesIn(pixels.data), image) : compress(pixels, type, quality);
  const blob = await writing.catch((cause: unknown) => {
    const what = `${image.width} × ${image.height} pixels as ${type}`;
    throw new WgcvError('encode', `encode: cannot write ${what}: ${messageOf(cause)}`, { cause });
  });
  signal?.throwIfAborted();
  onProgress?.(1);
  return blob;
}
