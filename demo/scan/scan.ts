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
import { inPixels, insetCorners, turned, type Corners } from './corners.ts';
import { flatSize, type Paper } from './paper.ts';

export type Picture = GpuImage<'u8', 4>;
type Grey = GpuImage<'u8', 1>;

export type Mode = 'colour' | 'grey' | 'black-and-white';

/** Stored as they are, so a change needs a new format; see app/storage.ts. */
export interface Settings {
  readonly paper: Paper;
  readonly corners: Corners;
  readonly quarterTurns: number;
  readonly mode: Mode;
  /** From -1 to 1: how faint a mark may be and still count as ink. */
  readonly ink: number;
}

/** The lighting is measured on small copies, so that a page looks the same at every resolution. */
const FINE_SIDE = 512;
const COARSE_SIDE = 64;
/** On such a copy, narrower dark marks are print and wider ones are shadow. */
const WIDEST_MARK = 21;
/** A patch darker than this share of the paper around it is solid print, not shadow. */
const DEEPEST_SHADOW = 0.45;

/** The part of the photo within the corners, seen from straight above. Transparency becomes white paper. */
function flatten(photo: Picture, corners: Corners, paper: Paper): Picture {
  const size = flatSize(corners, photo, paper);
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

/** A small copy of the page with nothing printed on it. A closing wipes out print but keeps a shadow's edge. */
function blankCopy(page: Grey, side: number): Grey {
  return page
    .pipe(resize, { width: side, height: side, fit: 'inside', interpolation: 'area' })
    .pipe(gaussianBlur, { sigma: 0.7 })
    .pipe(morphologyEx, { op: 'close', ksize: WIDEST_MARK });
}

function lightingOf(page: Grey): Grey {
  const paper = blankCopy(page, FINE_SIDE);
  const darkest = multiply(blankCopy(paper, COARSE_SIDE), DEEPEST_SHADOW);
  return stretchedTo(max(paper, stretchedTo(darkest, paper)), page);
}

/** The finished page, as a recipe: nothing runs until it is drawn or encoded. */
export function scan(photo: Picture, { corners, quarterTurns, mode, ink, paper }: Settings): Picture | Grey {
  const page = flatten(photo, turned(corners, quarterTurns), paper);
  if (mode === 'colour') return page;
  const grey = cvtColor(page, { from: 'rgba', to: 'gray' });
  const even = divide(grey, lightingOf(grey), { scale: 255 });
  return mode === 'grey'
    ? levels(even, { black: 0.15, white: 0.9, gamma: 2 ** -ink })
    : threshold(even, { thresh: 175 + 55 * ink });
}
