import { messageOf, WgcvError } from '../core/errors.ts';

/** How far a browser's defence against fingerprinting may move a value that is read from a canvas. */
export const CANVAS_NOISE = 8;

export function onePixelCanvas(colorSpace?: PredefinedColorSpace): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(1, 1).getContext('2d', { colorSpace, willReadFrequently: true })!;
}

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
async function compress(pixels: ImageData, type: string, quality: number): Promise<Blob> {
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

/** Has the browser write a file of exactly the type asked for. */
export function encodeOnCanvas(pixels: ImageData, type: string, quality: number): Promise<Blob> {
  return compress(pixels, type, quality).catch((cause: unknown) => {
    const what = `${pixels.width} × ${pixels.height} pixels as ${type}`;
    throw new WgcvError('encode', `encode: cannot write ${what}: ${messageOf(cause)}`, { cause });
  });
}
