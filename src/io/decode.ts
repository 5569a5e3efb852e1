import { describe, messageOf, WgcvError } from '../core/errors.ts';

export interface Decoded {
  readonly bitmap: ImageBitmap;
  /** True only if the source cannot have transparency. */
  readonly opaque: boolean;
}

async function fetchBlob(url: string | URL, signal?: AbortSignal): Promise<Blob> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return response.blob();
}

/** By its first bytes, since a file's type only repeats its extension. */
async function isJpeg(blob: Blob): Promise<boolean> {
  return new Uint8Array(await blob.slice(0, 3).arrayBuffer()).join() === '255,216,255';
}

/** Has the browser decode a source, which applies EXIF orientation. The caller closes the bitmap. */
export async function decode(
  given: ImageBitmapSource | string | URL,
  signal?: AbortSignal,
): Promise<Decoded> {
  let name = describe(given);
  try {
    const source = typeof given === 'string' || given instanceof URL ? await fetchBlob(given, signal) : given;
    // A VideoFrame's format has an A if it has alpha.
    let opaque = /^[^A]+$/.test((source as VideoFrame).format ?? '');
    if (source instanceof Blob) {
      if (source === given) name = source instanceof File ? describe(source.name) : 'a Blob';
      name += ` (type '${source.type}', ${source.size} bytes)`;
      opaque = await isJpeg(source);
    } else if ('complete' in source && !source.complete) {
      await new Promise((resolve, reject) => {
        signal?.addEventListener('abort', reject, { once: true });
        source.decode().then(resolve, reject);
      });
    }
    return { bitmap: await createImageBitmap(source, { premultiplyAlpha: 'none' }), opaque };
  } catch (cause) {
    signal?.throwIfAborted();
    throw new WgcvError('decode', `load: cannot read ${name} as an image: ${messageOf(cause)}`, { cause });
  }
}
