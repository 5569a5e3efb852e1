import {
  convertColorSpace,
  convertTo,
  load,
  openPhoto,
  toneMap,
  type Context,
  type GpuImage,
  type Photo,
} from 'wgcv';
import { heicDecoder } from 'wgcv/heic';
import { rawDecoder } from 'wgcv/raw';
import { paintSample } from './sample.ts';

export type Bytes = GpuImage<'u8', 4>;

/** Opens a file, or else the sample. Each decoder is fetched when it meets its first file. */
export async function decode(context: Context, file: Blob | undefined): Promise<Photo> {
  if (!file) {
    const image = await load(context, paintSample());
    return { image, metadata: {}, dispose: () => image.dispose() };
  }
  const photo = await openPhoto(context, file, { decoders: [rawDecoder, heicDecoder] });
  if (photo.image.depth !== 'f32') return photo;
  // A RAW photo goes above white, so it is its own brighter rendition.
  return { ...photo, image: toneMap(photo.image), hdr: photo.image as GpuImage<'f32', 4> };
}

/** Any picture in 8 bits of sRGB. */
export function asBytes(image: Photo['image']): Bytes {
  return convertTo(convertColorSpace(image, { to: 'srgb' }), { depth: 'u8' });
}
