import {
  cache,
  convertTo,
  equalizeHist,
  gaussianBlur,
  getRotationMatrix2D,
  resize,
  warpAffine,
  type GpuImage,
} from 'wgcv';

export type Picture = GpuImage<'u8', 4>;

export interface Settings {
  /** Percent of the original's width and height. */
  readonly size: number;
  /** Sigma, in the original's pixels. */
  readonly blur: number;
  /** Degrees clockwise. */
  readonly rotation: number;
  /** Levels added to each colour. */
  readonly brightness: number;
  /** From -100, which halves the distance from mid grey, to 100, which doubles it. */
  readonly contrast: number;
  readonly equalise: boolean;
}

const MID_GREY = 128;

/** An open picture. It remembers its blur, so that the other sliders do not redo it. */
export class Photo {
  readonly name: string;
  readonly #original: Picture;
  #blurred?: { sigma: number; picture: Picture };

  constructor(name: string, original: Picture) {
    this.name = name;
    this.#original = original;
  }

  /** A recipe: no pixel is computed until it is drawn or encoded. */
  edited({ size, blur, rotation, brightness, contrast, equalise }: Settings): Picture {
    let picture = this.#blur(blur);
    if (size !== 100) {
      const scaled = (length: number): number => Math.max(1, Math.round((length * size) / 100));
      picture = resize(picture, { width: scaled(picture.width), height: scaled(picture.height) });
    }
    if (equalise) picture = equalizeHist(picture);
    const scale = 2 ** (contrast / 100);
    picture = convertTo(picture, { scale, offset: MID_GREY * (1 - scale) + brightness });
    return rotation ? rotated(picture, rotation) : picture;
  }

  dispose(): void {
    this.#blurred?.picture.dispose();
    this.#original.dispose();
  }

  #blur(sigma: number): Picture {
    if (this.#blurred?.sigma !== sigma) {
      this.#blurred?.picture.dispose();
      this.#blurred = sigma ? { sigma, picture: cache(gaussianBlur(this.#original, { sigma })) } : undefined;
    }
    return this.#blurred?.picture ?? this.#original;
  }
}

/** Turns a picture about its centre, in a frame that grows to hold its corners. */
function rotated(picture: Picture, clockwise: number): Picture {
  const center = { x: (picture.width - 1) / 2, y: (picture.height - 1) / 2 };
  const matrix = [...getRotationMatrix2D({ center, angle: -clockwise, scale: 1 })];
  const [cos, sin] = matrix.map(Math.abs);
  const width = Math.round(picture.width * cos + picture.height * sin);
  const height = Math.round(picture.width * sin + picture.height * cos);
  matrix[2] += (width - picture.width) / 2;
  matrix[5] += (height - picture.height) / 2;
  return warpAffine(picture, { matrix, width, height });
}
