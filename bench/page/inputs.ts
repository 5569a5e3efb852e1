import { crop, fromArray, type Context, type GpuImage } from 'wgcv';
import { generate, parseFormat, type Pixels } from './pixels.ts';
import { sizeName, type Settings, type Size } from './suite.ts';

/** Enough copies in rotation that the GPU's cache cannot serve a large one. */
const ROTATION = 4;
const ROTATION_BYTES = 190e6;
/** With `--quick`, only this many rows are generated, and then repeated. */
const QUICK_ROWS = 509;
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
  readonly #settings: Settings;
  readonly #byFormat = new Map<string, Input>();
  #size = '';

  constructor(context: Context, settings: Settings) {
    this.#context = context;
    this.#settings = settings;
  }

  whole(size: Size, format: string, kind = this.#settings.input): Input {
    if (this.#size !== sizeName(size)) {
      for (const { images } of this.#byFormat.values()) for (const image of images) image.dispose();
      this.#byFormat.clear();
      this.#size = sizeName(size);
    }
    const key = `${format} ${kind}`;
    if (!this.#byFormat.has(key)) {
      const pixels = generate(size, parseFormat(format), kind, this.#settings.quick ? QUICK_ROWS : undefined);
      const length = Math.min(ROTATION, Math.ceil(ROTATION_BYTES / pixels.data.byteLength));
      this.#byFormat.set(key, {
        pixels,
        images: Array.from({ length }, () => upload(this.#context, pixels)),
      });
    }
    return this.#byFormat.get(key)!;
  }

  /** Unaligned crops of this size, from slightly larger images. */
  cropped(size: Size, format: string, kind: Settings['input']): GpuImage[] {
    const outer = { width: size.width + 2 * CROP_ORIGIN.x, height: size.height + 2 * CROP_ORIGIN.y };
    return this.whole(outer, format, kind).images.map((image) => crop(image, { ...CROP_ORIGIN, ...size }));
  }
}
