import type { Context } from '../core/context.ts';
import { describe, messageOf, named, WgcvError } from '../core/errors.ts';
import { isTranslucentPng, readPng, type StoredPng } from '../files/png/read.ts';
import { uploadsStraightAlpha } from './browser-traits.ts';

export interface Decoded {
  readonly bitmap: ImageBitmap;
  /** True only if the source cannot have transparency. */
  readonly opaque: boolean;
  /** Its fourth byte is padding, which Chromium passes on as alpha. */
  readonly padded: boolean;
}

async function fetchBlob(url: string | URL, signal?: AbortSignal): Promise<Blob> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return response.blob();
}

/** By its first bytes, since a file's type only repeats its extension. */
const isJpeg = (file: Uint8Array): boolean => file.subarray(0, 3).join() === '255,216,255';

/** Has the browser decode a source, which applies EXIF orientation. The caller closes the bitmap. */
export async function decode(
  context: Context,
  given: ImageBitmapSource | string | URL,
  signal?: AbortSignal,
): Promise<Decoded | StoredPng> {
  let name = describe(given);
  try {
    let source = typeof given === 'string' || given instanceof URL ? await fetchBlob(given, signal) : given;
    // A VideoFrame's format has an A if it has alpha.
    const format = (source as VideoFrame).format ?? '';
    let opaque = /^[^A]+$/.test(format);
    if (source instanceof Blob) {
      if (source === given) name = source instanceof File ? describe(source.name) : 'a Blob';
      name += ` (type '${source.type}', ${source.size} bytes)`;
      const file = new Uint8Array(await source.arrayBuffer());
      opaque = isJpeg(file);
      const png = isTranslucentPng(file) && !(await uploadsStraightAlpha(context)) && (await readPng(file));
      if (png) return png;
      // Firefox does not recognise a file whose first bytes lie in several parts of a Blob.
      source = new Blob([file], { type: source.type });
    } else if ('complete' in source && !source.complete) {
      const element = source;
      await new Promise((resolve, reject) => {
        signal?.addEventListener('abort', reject, { once: true });
        element.decode().then(resolve, reject);
      });
    }
    // Unless it is told a size, Firefox keeps a bitmap that was cut from another as a view, whose origin WebGPU ignores.
    const size = source instanceof ImageBitmap && { resizeWidth: source.width, resizeHeight: source.height };
    const bitmap = await createImageBitmap(source, { premultiplyAlpha: 'none', ...size });
    return { bitmap, opaque, padded: format.endsWith('X') };
  } catch (cause) {
    signal?.throwIfAborted();
    if (cause instanceof WgcvError) throw named('load', cause);
    throw new WgcvError('decode', `load: cannot read ${name} as an image: ${messageOf(cause)}`, { cause });
  }
}
