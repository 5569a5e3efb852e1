import type { Context } from '../core/context.ts';
import type { ColorSpace } from '../core/format.ts';
import { read } from '../run/read.ts';
import { uploadBitmap } from './upload-bitmap.ts';

// Where browsers differ without saying so, and only trying tells.

let keepsFaintColor: boolean | undefined;
let convertsToP3: boolean | undefined;
let canvasTakesP3: boolean | undefined;

/** The red of one sRGB pixel, once it has been through a bitmap and onto the GPU. */
async function redAfterUpload(context: Context, pixel: number[], colorSpace: ColorSpace): Promise<number> {
  const data = new ImageData(Uint8ClampedArray.from(pixel), 1, 1);
  const bitmap = await createImageBitmap(data, { premultiplyAlpha: 'none' });
  const shape = {
    width: 1,
    height: 1,
    slices: 1,
    channels: 4,
    depth: 'u8',
    alpha: true,
    colorSpace,
  } as const;
  const uploaded = uploadBitmap(context, bitmap, shape, false);
  const reading = read(uploaded);
  uploaded.dispose();
  return (await reading)[0];
}

/** False in Safari and Firefox, which premultiply a bitmap on its way to the GPU, and so round faint colours. */
export async function uploadsStraightAlpha(context: Context): Promise<boolean> {
  return (keepsFaintColor ??= (await redAfterUpload(context, [130, 101, 73, 1], 'srgb')) === 130);
}

/** The space that a bitmap can be uploaded in: the one wanted or, in Safari and Firefox, sRGB. */
export async function uploadSpace(context: Context, wanted: ColorSpace): Promise<ColorSpace> {
  if (wanted === 'srgb') return wanted;
  convertsToP3 ??= (await redAfterUpload(context, [255, 0, 0, 255], wanted)) < 255;
  return convertsToP3 ? wanted : 'srgb';
}

/** The space that an ImageData can be in: the one wanted or, in Firefox, sRGB. */
export function imageDataSpace(wanted: ColorSpace): ColorSpace {
  if (wanted === 'srgb') return wanted;
  return new ImageData(new Uint8ClampedArray(4), 1, 1, { colorSpace: wanted }).colorSpace ?? 'srgb';
}

/** The same for a WebGPU canvas. */
export function canvasSpace({ device }: Context, format: GPUTextureFormat, wanted: ColorSpace): ColorSpace {
  if (wanted === 'srgb') return wanted;
  if (canvasTakesP3 === undefined) {
    const target = new OffscreenCanvas(1, 1).getContext('webgpu') as GPUCanvasContext;
    target.configure({ device, format, colorSpace: wanted });
    canvasTakesP3 = target.getConfiguration()?.colorSpace === wanted;
    target.unconfigure();
  }
  return canvasTakesP3 ? wanted : 'srgb';
}
