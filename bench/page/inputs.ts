import { crop, fromArray, type Context, type GpuImage } from 'wgcv';
import { generate, parseFormat, type Pixels } from './pixels.ts';
import { sizeName, type Settings, type Size } from './suite.ts';

/** Enough copies in rotation that the GPU's cache cannot serve a large one. */
const ROTATION = 4;
const CROP_ORIGIN = { x: 3, y: 1 };

export interface Input {
  readonly pixels: Pixels;
  readonly images: readonly GpuImage[];
}

export function upload(context: Context, { data, ...shape }: Pixels): GpuImage {
  return fromArray(context, data, shape);
}

/** Resident inputs, each made once and held until another size is asked for. */
export class Inputs {
  readonly #context: Context;
  readonly #kind: Settings['input'];
  readonly #byFormat = new Map<string, Input>();
  #size = '';

  constructor(context: Context, kind: Settings['input']) {
    this.#context = context;
    this.#kind = kind;
  }

  whole(size: Size, format: string): Input {
    if (this.#size !== sizeName(size)) {
      for (const { images } of this.#byFormat.values()) for (const image of images) image.dispose();
      this.#byFormat.clear();
      this.#size = sizeName(size);
    }
    if (!this.#byFormat.has(format)) {
      const pixels = generate(size, parseFormat(format), this.#kind);
      const images = Array.from({ length: ROTATION }, () => upload(this.#context, pixels));
      this.#byFormat.set(format, { pixels, images });
    }
    return this.#byFormat.get(format)!;
  }

  /** Unaligned crops of this size, from slightly larger images. */
  cropped(size: Size, format: string): GpuImage[] {
    const outer = { width: size.width + 2 * CROP_ORIGIN.x, height: size.height + 2 * CROP_ORIGIN.y };
    return this.whole(outer, format).images.map((image) => crop(image, { ...CROP_ORIGIN, ...size }));
  }
}
