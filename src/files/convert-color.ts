import fromProfileWgsl from '../../shaders/files/from-profile.wgsl';
import fromSpaceWgsl from '../../shaders/files/from-space.wgsl';
import { conversionTo, srgbToLinear, toXyz, type Matrix3 } from '../core/color.ts';
import type { ColorSpace } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { recipe, view } from '../core/recipe.ts';
import { f32, type Code } from '../core/step.ts';
import type { Profile } from './read-profile.ts';

const LEVELS = 256;
/** Profiles of one space differ by this much, through rounding and their makers' choice of white. */
const SAME_MATRIX = 0.002;

function converted(image: GpuImage, code: Code, matrix: Matrix3, colorSpace: ColorSpace): GpuImage {
  const rows = [0, 3, 6].flatMap((row) => [...matrix.slice(row, row + 3), 0]);
  return recipe(
    image,
    {
      kind: 'map',
      name: 'convertColor',
      inputs: { src: { image } },
      ...code,
      uniforms: { matrix: f32(...rows) },
    },
    { depth: 'u8', colorSpace, opaque: image.opaque },
  );
}

/** The picture as RGBA8 in another space. */
export function convertColor(image: GpuImage, to: ColorSpace): GpuImage {
  if (image.colorSpace === to) return image;
  return converted(image, { wgsl: fromSpaceWgsl }, conversionTo(to, toXyz(image.colorSpace)), to);
}

/** Whether no level of the curve is half a level from sRGB's. */
function isSrgbCurve(curve: (value: number) => number): boolean {
  for (let level = 0; level < LEVELS; level++) {
    const light = curve(level / 255);
    if (light < srgbToLinear((level - 0.5) / 255) || light > srgbToLinear((level + 0.5) / 255)) return false;
  }
  return true;
}

/** An RGBA8 picture whose values are in a file's profile, converted to a space. */
export function convertFromProfile(image: GpuImage, { curves, matrix }: Profile, to: ColorSpace): GpuImage {
  const conversion = conversionTo(to, matrix);
  const isIdentity = conversion.every(
    (entry, index) => Math.abs(entry - Number(index % 4 === 0)) < SAME_MATRIX,
  );
  if (isIdentity && curves.every(isSrgbCurve)) return view(image, { colorSpace: to });
  const vectors = new Float32Array(4 * LEVELS).map(
    (_, index) => curves[index % 4]?.((index >> 2) / 255) ?? 0,
  );
  return converted(image, { wgsl: fromProfileWgsl, data: { curves: { vectors } } }, conversion, to);
}
