import {
  composite,
  cvtColor,
  divide,
  fill,
  gaussianBlur,
  getPerspectiveTransform,
  levels,
  max,
  morphologyEx,
  multiply,
  resize,
  threshold,
  warpPerspective,
  type GpuImage,
} from 'wgcv';
import { inPixels, insetCorners, pageSize, turned, type Corners } from './corners.ts';

export type Picture = GpuImage<'u8', 4>;
type Grey = GpuImage<'u8', 1>;

export type Mode = 'colour' | 'grey' | 'black-and-white';

export interface Settings {
  readonly corners: Corners;
  readonly quarterTurns: number;
  readonly mode: Mode;
  /** From -1 to 1: how faint a mark may be and still count as ink. */
  readonly ink: number;
}

/** The lighting is measured at one size, so that a page looks the same at every resolution. */
const LIGHTING_SIDE = 512;
/** At that size, narrower dark marks are print and wider ones are shadow. */
const WIDEST_STROKE = 21;
/** Anything darker than this share of the average lighting is print, however wide it is. */
const DEEPEST_SHADOW = 0.4;

/** The part of the photo within the corners, seen from straight above. Transparency becomes white paper. */
function flatten(photo: Picture, corners: Corners): Picture {
  const size = pageSize(corners, photo);
  const matrix = getPerspectiveTransform(inPixels(corners, photo), inPixels(insetCorners(0), size));
  const page = warpPerspective(photo, { matrix, ...size, interpolation: 'cubic', border: 'replicate' });
  const { context, colorSpace } = photo;
  return composite(
    fill(context, { ...size, channels: 4, alpha: true, colorSpace, value: [255, 255, 255] }),
    page,
  );
}

const stretchedTo = (image: Grey, { width, height }: Grey): Grey =>
  resize(image, { width, height, interpolation: 'linear' });

/** How the page would look with nothing printed on it. A closing wipes out print but keeps a shadow's edge. */
function lightingOf(page: Grey): Grey {
  const paper = page
    .pipe(resize, { width: LIGHTING_SIDE, height: LIGHTING_SIDE, fit: 'inside', interpolation: 'area' })
    .pipe(gaussianBlur, { sigma: 0.7 })
    .pipe(morphologyEx, { op: 'close', ksize: WIDEST_STROKE });
  const average = resize(paper, { width: 1, height: 1, interpolation: 'area' });
  const darkest = stretchedTo(multiply(average, DEEPEST_SHADOW), paper);
  return stretchedTo(max(paper, darkest), page);
}

/** The finished page, as a recipe: nothing runs until it is drawn or encoded. */
export function scan(photo: Picture, { corners, quarterTurns, mode, ink }: Settings): Picture | Grey {
  const page = flatten(photo, turned(corners, quarterTurns));
  if (mode === 'colour') return page;
  const grey = cvtColor(page, { from: 'rgba', to: 'gray' });
  const even = divide(grey, lightingOf(grey), { scale: 255 });
  return mode === 'grey'
    ? levels(even, { black: 0.15, white: 0.9, gamma: 2 ** -ink })
    : threshold(even, { thresh: 175 + 55 * ink });
}
