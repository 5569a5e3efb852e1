import type { Size } from 'wgcv';
import {
  boxOutlines,
  contourOutlines,
  inColors,
  lineOutlines,
  logMagnitude,
  pageOutline,
  paintedOver,
  shiftOutline,
  type Display,
  type Outlines,
} from './displays.ts';
import {
  bracketOf,
  brightParts,
  darkMarks,
  edgesOf,
  reversedColors,
  ringVolume,
  rowsOfBytes,
  spectrumOf,
  VOLUME_SIDE,
  type Maker,
} from './inputs.ts';

/** Values by parameter name. `undefined` leaves one unset. */
export type Values = Readonly<Record<string, unknown>>;

/** What an op needs, beyond its definition, to give a telling picture. */
export interface Setup {
  readonly input?: Maker;
  /** For a first argument that is a list of images. */
  readonly list?: Maker<unknown[]>;
  /** In place of the example's. */
  readonly values?: (size: Size) => Values;
  readonly sliders?: Readonly<Record<string, readonly [min: number, max: number]>>;
  /** The further changes that keep `values` acceptable, now that the one named has changed. */
  readonly follow?: (changed: string, values: Values, size: Size) => Values | undefined;
  readonly display?: Display;
  readonly outlines?: Outlines;
}

/** Setting an option of one group unsets the other group. */
function either(first: string[], second: string[]): NonNullable<Setup['follow']> {
  return (changed, values) => {
    const unset = first.includes(changed) ? second : second.includes(changed) ? first : [];
    if (values[changed] === undefined) return undefined;
    return Object.fromEntries(unset.map((name) => [name, undefined]));
  };
}

/** The two bounds push each other along, and stay `gap` apart. */
function inOrder(low: string, high: string, gap: number): NonNullable<Setup['follow']> {
  return (changed, values) => {
    const [least, most] = [values[low], values[high]];
    if (typeof least !== 'number' || typeof most !== 'number' || least + gap <= most) return undefined;
    return changed === low ? { [high]: least + gap } : { [low]: most - gap };
  };
}

const keepingInside: Setup['follow'] = (changed, values, size) => {
  const [start, side] =
    changed === 'x' || changed === 'width' ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const given = values as Record<string, number>;
  const at = Math.min(given[start], size[side] - (changed === side ? given[side] : 1));
  return { [start]: at, [side]: Math.min(given[side], size[side] - at) };
};

/** `resize` takes a scale, one side or both, and a fit only with both. */
const resizing: Setup['follow'] = (changed, values, size) => {
  const { width, height, scale, fit } = values;
  if (changed === 'scale' && scale) return { width: undefined, height: undefined, fit: undefined };
  if (changed === 'fit' && fit)
    return { scale: undefined, width: width ?? size.width >> 1, height: height ?? size.height };
  if (width && height) return { scale: undefined };
  return { fit: undefined, scale: width || height ? undefined : (scale ?? 1) };
};

/** Gives a derivative's order along the other axis, when one has changed. */
function otherOrder(changed: string, order: (other: string) => unknown): Values | undefined {
  const other = { dx: 'dy', dy: 'dx' }[changed];
  return other ? { [other]: order(other) } : undefined;
}

const boxOfSize: Setup['follow'] = (changed, { ksize = 3 }) => {
  const [width, height = width] = [ksize].flat() as number[];
  return changed === 'ksize' ? { kernel: Array(width * height).fill(1 / (width * height)) } : undefined;
};

const middleHalf = ({ width, height }: Size): Values => ({
  x: width >> 2,
  y: height >> 2,
  width: Math.ceil(width / 2),
  height: Math.ceil(height / 2),
});

const gridOfPoints = ({ width, height }: Size): Values => ({
  points: [0.4, 0.6, 0.8].flatMap((down) =>
    [0.2, 0.4, 0.6, 0.8].map((across) => ({ x: Math.round(across * width), y: Math.round(down * height) })),
  ),
});

const shapeOrKernel = either(['ksize', 'shape'], ['kernel']);

const SETUPS: Partial<Record<string, Setup>> = {
  backgroundMOG2: { values: () => ({ model: 'Learnt from the input, slanted' }) },
  calcOpticalFlowPyrLK: { values: gridOfPoints },
  colorMask: { follow: either(['color'], ['seed', 'contiguous']) },
  connectedComponents: { input: darkMarks, display: inColors },
  connectedComponentsWithStats: { input: darkMarks, outlines: boxOutlines },
  crop: { values: middleHalf, follow: keepingInside },
  dft: { display: logMagnitude },
  dilate: { follow: shapeOrKernel },
  distanceTransform: { input: brightParts },
  divide: { values: () => ({ b: 'The input, blurred', scale: 128 }), sliders: { scale: [0, 255] } },
  erode: { follow: shapeOrKernel },
  filter2D: { follow: boxOfSize },
  findContours: { input: brightParts, outlines: contourOutlines },
  findPage: { outlines: pageOutline },
  guidedFilter: { values: () => ({ guide: 'The input itself' }) },
  heal: { values: () => ({ mask: 'A disc' }) },
  houghLines: { input: edgesOf, outlines: lineOutlines, follow: inOrder('minTheta', 'maxTheta', 0) },
  inpaint: { values: () => ({ mask: 'A disc' }) },
  levels: { follow: inOrder('black', 'white', 0.01) },
  matchDescriptors: { input: rowsOfBytes },
  merge: { list: reversedColors },
  mergeMertens: { list: bracketOf },
  morphologyEx: { follow: shapeOrKernel },
  mulSpectrums: { input: spectrumOf, display: logMagnitude },
  multiply: { values: () => ({ scale: 0.005 }), sliders: { scale: [0, 0.02] } },
  orb: { values: () => ({ maxFeatures: 300 }) },
  phaseCorrelate: { values: () => ({ window: 'Hann' }), outlines: shiftOutline },
  regionGrow: { display: paintedOver },
  resize: { values: () => ({ scale: 0.1 }), follow: resizing },
  scharr: { follow: (changed, values) => otherOrder(changed, () => 1 - Number(values[changed])) },
  slice: { input: ringVolume, sliders: { index: [0, VOLUME_SIDE - 1] } },
  sobel: {
    follow: (changed, values) =>
      otherOrder(changed, (other) => (values[changed] ? values[other] : values[other] || 1)),
  },
  toneMask: { follow: inOrder('from', 'to', 0) },
  whiteBalance: { follow: either(['neutral'], ['kelvin', 'tint']) },
};

export const setupOf = (op: string): Setup => SETUPS[op] ?? {};
