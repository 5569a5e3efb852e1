// One recipe for the preview and the export. It works in floats from the first step to the last.
import {
  adjust,
  colorGrade,
  colorMix,
  convertTo,
  crop,
  curves,
  divide,
  grain,
  levels,
  lut3d,
  max,
  mix,
  multiply,
  paste,
  sharpen,
  toneMap,
  vignette,
  type Photo,
  type Size,
} from 'wgcv';
import { ADJUSTMENTS, UNEDITED, type Amount, type Edit } from '../model/edit.ts';
import { cropIn, wholeFrame } from '../model/framing.ts';
import { cubeOf } from '../model/looks.ts';
import { baseOf } from './base.ts';
import { coverageOf } from './masks.ts';
import { uncached, type Floats, type Stage } from './stages.ts';

/** Keeps the ratio of two renditions steady near black. */
const GAIN_FLOOR = 1 / 16;

export interface Rendering {
  /** Of the photo's full size. */
  readonly scale?: number;
  readonly stage?: Stage;
  /** What `baseOf` gives for that scale and stage, if the caller has it already. */
  readonly base?: Floats;
  /** Also shows what the crop leaves out. */
  readonly uncropped?: boolean;
}

/** Light and colour, on the whole frame, so that the look is the same however it is cropped. */
export function tone(base: Floats, photo: Size, edit: Edit, stage: Stage): Floats {
  let image = adjust(
    base,
    Object.fromEntries(Object.keys(ADJUSTMENTS).map((name) => [name, edit[name as Amount]])),
  );
  for (const [index, { adjustments }] of edit.masks.entries())
    image = mix(image, adjust(image, adjustments), coverageOf(base, photo, edit, index, stage));
  if (Object.keys(edit.mixer).length > 0) image = colorMix(image, edit.mixer);
  if (Object.keys(edit.grade).length > 0)
    image = colorGrade(image, { ...edit.grade, balance: edit.gradeBalance });
  return toneMap(levels(image, { black: edit.black / 255, white: edit.white / 255 }), { fade: true });
}

function finish(toned: Floats, photo: Size, edit: Edit): Floats {
  let image = curves(toned, edit.curves);
  const cube = cubeOf(edit.look);
  if (cube) image = lut3d(image, cube, { amount: edit.lookAmount });
  if (!edit.sharpen) return image;
  const fullSigma = Math.max(1, photo.width / 4000, photo.height / 4000);
  return sharpen(image, {
    amount: 3 * edit.sharpen,
    sigma: (fullSigma * image.width) / wholeFrame(photo, edit).width,
  });
}

/** What belongs to the crop's own edges and size. */
function present(cropped: Floats, edit: Edit): Floats {
  const image = vignette(cropped, { amount: edit.vignette });
  return edit.grain ? grain(image, { amount: edit.grain, size: edit.grainSize }) : image;
}

const gains = new WeakMap<Floats, Floats>();

/** How much brighter each pixel is on an HDR screen. The edit moves and mends that, and leaves it as strong. */
function gainOf(image: Photo['image'], hdr: Floats, edit: Edit, scale: number, stage: Stage): Floats {
  if (!gains.has(hdr))
    gains.set(hdr, divide(max(hdr, GAIN_FLOOR), max(convertTo(image, { depth: 'f32' }), GAIN_FLOOR)));
  const { quarterTurns, straighten, distortion, blur, spots } = edit;
  const moves = { ...UNEDITED, quarterTurns, straighten, distortion, blur, spots };
  return baseOf(gains.get(hdr)!, moves, scale, (name, needs, make) => stage(`gain ${name}`, needs, make));
}

/** The edited photo, as a recipe. */
export function develop(
  { image }: Photo,
  edit: Edit,
  { scale = 1, stage = uncached, base = baseOf(image, edit, scale, stage), uncropped }: Rendering = {},
): Floats {
  const whole = finish(tone(base, image, edit, stage), image, edit);
  const rect = cropIn(whole, edit.crop);
  const cropped = present(crop(whole, rect), edit);
  return uncropped ? paste(whole, cropped, { x: rect.x, y: rect.y }) : cropped;
}

/** What `develop` gave for the same arguments, as an HDR screen shows it. */
export function brighten(
  developed: Floats,
  { image, hdr }: Photo,
  edit: Edit,
  { scale = 1, stage = uncached, uncropped }: Rendering = {},
): Floats {
  if (!hdr) return developed;
  const gain = gainOf(image, hdr, edit, scale, stage);
  return multiply(developed, uncropped ? gain : crop(gain, cropIn(gain, edit.crop)));
}
