// An edit is stored as it is, so a change to these types needs a new format; see app/storage.ts.
import type { Point, Rect, Stroke } from 'wgcv';

export type Curve = readonly (readonly [input: number, output: number])[];

export const ASPECTS = ['Free', 'Original', '1:1', '5:4', '4:5', '4:3', '3:4', '3:2', '2:3', '16:9', '9:16'];

/** The options of `adjust`, at rest. */
export const ADJUSTMENTS = {
  exposure: 0,
  contrast: 0,
  highlights: 0,
  shadows: 0,
  whites: 0,
  blacks: 0,
  clarity: 0,
  texture: 0,
  dehaze: 0,
  temperature: 0,
  tint: 0,
  saturation: 0,
  vibrance: 0,
  hue: 0,
};

/** The values that have a slider, at rest. */
export const RESTING = {
  ...ADJUSTMENTS,
  black: 0,
  white: 255,
  gradeBalance: 0,
  sharpen: 0,
  denoise: 0,
  colorDenoise: 0,
  blur: 0,
  vignette: 0,
  grain: 0,
  grainSize: 1,
  lookAmount: 1,
  distortion: 0,
  redFringe: 0,
  blueFringe: 0,
  straighten: 0,
};

export type Amount = keyof typeof RESTING;

export const BANDS = ['red', 'orange', 'yellow', 'green', 'aqua', 'blue', 'purple', 'magenta'] as const;
export const UNMIXED = { hue: 0, saturation: 0, lightness: 0 };

export const ZONES = ['shadows', 'midtones', 'highlights'] as const;
export const UNGRADED = { hue: 0, amount: 0 };

/** Places and radii are in the photo's own pixels, so they stay with their subject when it is cropped or turned. */
export type Shape =
  | { readonly kind: 'brush'; readonly strokes: readonly Stroke[] }
  | { readonly kind: 'gradient'; readonly from: Point; readonly to: Point }
  /** From the centre to an end of the long axis. */
  | {
      readonly kind: 'radial';
      readonly from: Point;
      readonly to: Point;
      readonly roundness: number;
      readonly feather: number;
    }
  | { readonly kind: 'color'; readonly color: readonly number[]; readonly tolerance: number };

/** A shape that is drawn by one drag. */
export type Dragged = Extract<Shape, { from: Point }>;

/** What a mask can change. These options of `adjust` look at no other pixel, so any number of masks share a pass. */
export const UNADJUSTED = {
  exposure: 0,
  contrast: 0,
  whites: 0,
  blacks: 0,
  temperature: 0,
  tint: 0,
  saturation: 0,
};

export interface Mask {
  readonly shape: Shape;
  readonly inverted: boolean;
  readonly adjustments: Readonly<typeof UNADJUSTED>;
}

/** A stroke that is healed from `offset` away or, without that, filled in from all around. */
export interface Spot {
  readonly points: readonly Point[];
  readonly radius: number;
  readonly offset?: Point;
  /** Picks one of the possible fillings. */
  readonly seed?: number;
}

/** All that the user has done to the photo. It holds nothing of the GPU's, so it outlives a lost device. */
export interface Edit extends Readonly<Record<Amount, number>> {
  /** The colour that was picked to be grey. */
  readonly neutral: readonly number[] | null;
  readonly mixer: Readonly<Partial<Record<(typeof BANDS)[number], typeof UNMIXED>>>;
  readonly grade: Readonly<Partial<Record<(typeof ZONES)[number], typeof UNGRADED>>>;
  readonly curves: Readonly<Record<'rgb' | 'r' | 'g' | 'b', Curve>>;
  /** A key of `looks`. */
  readonly look: string | null;
  readonly masks: readonly Mask[];
  readonly spots: readonly Spot[];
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
  neutral: null,
  mixer: {},
  grade: {},
  curves: { rgb: DIAGONAL, r: DIAGONAL, g: DIAGONAL, b: DIAGONAL },
  look: null,
  masks: [],
  spots: [],
  quarterTurns: 0,
  crop: { x: 0, y: 0, width: 1, height: 1 },
  aspect: 'Free',
};

/** The same part of the photo, as it came. */
export function framingOnly({ quarterTurns, straighten, crop, distortion }: Edit): Edit {
  return { ...UNEDITED, quarterTurns, straighten, crop, distortion };
}

/** One photo's edit for another, which keeps what belongs to its own subject. */
export function copiedOnto(edit: Edit, { quarterTurns, straighten, crop, aspect, masks, spots }: Edit): Edit {
  return { ...edit, quarterTurns, straighten, crop, aspect, masks, spots };
}
