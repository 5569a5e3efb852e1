import type { Cube, Rect } from 'wgcv';

export type Curve = readonly (readonly [input: number, output: number])[];

export interface Look {
  readonly name: string;
  readonly cube: Cube;
}

export const ASPECTS = ['Free', 'Original', '1:1', '5:4', '4:5', '4:3', '3:4', '3:2', '2:3', '16:9', '9:16'];

/** The values that have a slider, at rest. */
export const RESTING = {
  exposure: 0,
  contrast: 0,
  highlights: 0,
  shadows: 0,
  black: 0,
  white: 255,
  temperature: 0,
  tint: 0,
  saturation: 0,
  vibrance: 0,
  hue: 0,
  sharpen: 0,
  denoise: 0,
  blur: 0,
  vignette: 0,
  lookAmount: 1,
  straighten: 0,
};

export type Amount = keyof typeof RESTING;

/** All that the user has done to the photo. It holds nothing of the GPU's, so it outlives a lost device. */
export interface Edit extends Readonly<Record<Amount, number>> {
  readonly curves: Readonly<Record<'rgb' | 'r' | 'g' | 'b', Curve>>;
  readonly look: Look | undefined;
  /** Clockwise, from 0 to 3. */
  readonly quarterTurns: number;
  /** In shares of the turned and straightened photo. */
  readonly crop: Rect;
  /** One of `ASPECTS`. */
  readonly aspect: string;
}

const DIAGONAL: Curve = [
  [0, 0],
  [1, 1],
];

export const UNEDITED: Edit = {
  ...RESTING,
  curves: { rgb: DIAGONAL, r: DIAGONAL, g: DIAGONAL, b: DIAGONAL },
  look: undefined,
  quarterTurns: 0,
  crop: { x: 0, y: 0, width: 1, height: 1 },
  aspect: 'Free',
};

/** The same part of the photo, as it came. */
export function framingOnly({ quarterTurns, straighten, crop }: Edit): Edit {
  return { ...UNEDITED, quarterTurns, straighten, crop };
}
