// The slow first part of an edit, which most sliders leave alone and so find in a cache.
import {
  denoise,
  gaussianBlur,
  lensCorrect,
  resize,
  warpAffine,
  whiteBalance,
  type Photo,
  type Size,
} from 'wgcv';
import type { Edit } from '../model/edit.ts';
import { frameToPhoto, scaled, steppedScale, wholeFrame } from '../model/framing.ts';
import { patched, patchesFor } from './spots.ts';
import type { Floats, Stage } from './stages.ts';

/** At the end of its slider, a fringe is this share of the distance from the centre. */
const MOST_FRINGE = 0.003;

function refine(copy: Floats, edit: Edit, scale: number): Floats {
  const { neutral, distortion: k1, redFringe, blueFringe } = edit;
  // Reducing has averaged most of the noise away, and at full strength fine detail would be taken for it.
  let image = denoise(copy, { luma: scale * edit.denoise, chroma: scale * edit.colorDenoise });
  if (k1 || redFringe || blueFringe) {
    const [redScale, blueScale] = [redFringe, blueFringe].map((fringe) => 1 + MOST_FRINGE * fringe);
    image = lensCorrect(image, { k1, redScale, blueScale, border: 'replicate' });
  }
  if (edit.blur)
    image = gaussianBlur(image, { sigma: (edit.blur * Math.max(image.width, image.height)) / 150 });
  return neutral ? whiteBalance(image, { neutral }) : image;
}

/** Turns, straightens and scales in one warp, so that pixels are resampled once. */
function reframe(copy: Floats, photo: Size, edit: Edit, size: Size): Floats {
  // Read upwards: from a pixel of the result to a pixel of the copy.
  const matrix = new DOMMatrix()
    .translateSelf(-0.5, -0.5)
    .scaleSelf(copy.width / photo.width, copy.height / photo.height)
    .multiplySelf(frameToPhoto(photo, edit, size))
    .translateSelf(0.5, 0.5);
  return warpAffine(copy, { ...size, matrix, inverse: true, interpolation: 'cubic', border: 'replicate' });
}

/** The whole frame, mended, cleaned and upright, at `scale` times its full size. */
export function baseOf(source: Photo['image'], edit: Edit, scale: number, stage: Stage): Floats {
  const { width, height } = source;
  const patches = patchesFor(source, edit.spots, stage);
  const mended = (): Floats => patched(source, patches, { x: 0, y: 0, width, height });
  const step = steppedScale(scale);
  const needs = [source, step, ...patches.map(({ image }) => image)];
  const copy = step < 1 ? stage('copy', needs, () => resize(mended(), scaled(source, step))) : undefined;

  const settings = [
    edit.denoise,
    edit.colorDenoise,
    edit.distortion,
    edit.redFringe,
    edit.blueFringe,
    edit.blur,
    edit.neutral,
  ];
  const refined = stage('refined', [...needs, ...settings], () => refine(copy ?? mended(), edit, step));

  const { quarterTurns, straighten, distortion } = edit;
  if (scale === step && !quarterTurns && !straighten && distortion <= 0) return refined;
  const size = scaled(wholeFrame(source, edit), scale);
  return stage('framed', [refined, scale, quarterTurns, straighten], () =>
    reframe(refined, source, edit, size),
  );
}
