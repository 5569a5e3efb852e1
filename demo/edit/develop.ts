import {
  adjust,
  bilateralFilter,
  curves,
  gaussianBlur,
  levels,
  lut3d,
  resize,
  unsharpMask,
  vignette,
  warpAffine,
} from 'wgcv';
import type { Edit } from './edit.ts';
import { frameOf, scaled, type Size } from './framing.ts';
import { NO_LOOK } from './looks.ts';
import { uncached, type Picture, type Stage } from './stages.ts';

/** How to compute the smaller copy of the photo, and the filters on it. They change no pixel of the result. */
export interface Caching {
  readonly copy?: Stage;
  readonly detail?: Stage;
}

/** A cache holds its whole result, which is a waste for the filters when little of the photo is `needed`. */
export function cachingFor(photo: Picture, scale: number, needed: Size, stage: Stage): Caching {
  const mostlyNeeded = photo.width * photo.height * scale ** 2 <= 2 * needed.width * needed.height;
  return { copy: stage, detail: mostlyNeeded ? stage : uncached };
}

/** A copy with at least the pixels that `scale` needs. Its sizes go in steps, so that nearby scales share one. */
function workingCopy(photo: Picture, scale: number, stage: Stage): Picture {
  const step = 2 ** (Math.ceil(2 * Math.log2(scale)) / 2);
  return step < 1 ? stage('copy', photo, step, (image) => resize(image, scaled(photo, step))) : photo;
}

/** Denoises, sharpens and blurs. Radii are in the photo's pixels, and shrink with the copy. */
export function refine(copy: Picture, photo: Picture, edit: Edit, stage: Stage = uncached): Picture {
  const longSide = Math.max(photo.width, photo.height);
  const pixel = Math.max(copy.width, copy.height) / longSide;
  const filters = {
    denoise: (image: Picture): Picture =>
      bilateralFilter(image, { sigmaColor: 90 * edit.denoise, sigmaSpace: 2.5 * pixel }),
    sharpen: (image: Picture): Picture =>
      unsharpMask(image, { amount: 3 * edit.sharpen, sigma: Math.max(1, longSide / 3000) * pixel }),
    blur: (image: Picture): Picture => gaussianBlur(image, { sigma: edit.blur * (longSide / 150) * pixel }),
  };
  let image = copy;
  for (const name of ['denoise', 'sharpen', 'blur'] as const) {
    if (edit[name] > 0) image = stage(name, image, edit[name], filters[name]);
  }
  return image;
}

/** Turns, straightens, crops and scales in one warp, so that pixels are resampled once. */
function reframe(copy: Picture, photo: Picture, edit: Edit, scale: number): Picture {
  const frame = frameOf(photo, edit);
  const size = scaled(frame, scale);
  // Read upwards: from a pixel of the result to a pixel of the copy.
  const matrix = new DOMMatrix()
    .translateSelf((copy.width - 1) / 2, (copy.height - 1) / 2)
    .scaleSelf(copy.width / photo.width, copy.height / photo.height)
    .rotateSelf(-90 * edit.quarterTurns - edit.straighten)
    .translateSelf(frame.x, frame.y)
    .scaleSelf(frame.width / size.width, frame.height / size.height)
    .translateSelf(0.5, 0.5);
  return warpAffine(copy, { ...size, matrix, inverse: true, interpolation: 'cubic', border: 'replicate' });
}

/** The first part of `develop`: what the curves take as their input. */
export function beforeCurves(photo: Picture, edit: Edit, scale: number, caching: Caching = {}): Picture {
  const { exposure, contrast, highlights, shadows, temperature, tint, saturation, vibrance, hue } = edit;
  const copy = workingCopy(photo, scale, caching.copy ?? uncached);
  return reframe(refine(copy, photo, edit, caching.detail), photo, edit, scale)
    .pipe(levels, { black: edit.black / 255, white: edit.white / 255 })
    .pipe(adjust, { exposure, contrast, highlights, shadows, temperature, tint, saturation, vibrance, hue });
}

/**
 * The edited photo as a recipe, at `scale` times its full size. The preview and the export both come from here.
 * The warp and the per-pixel ops run as one dispatch. Those at rest stay in, because another set is another shader.
 */
export function develop(photo: Picture, edit: Edit, scale: number, caching?: Caching): Picture {
  return beforeCurves(photo, edit, scale, caching)
    .pipe(curves, edit.curves)
    .pipe(lut3d, edit.look?.cube ?? NO_LOOK, { amount: edit.look ? edit.lookAmount : 0 })
    .pipe(vignette, { amount: edit.vignette });
}
