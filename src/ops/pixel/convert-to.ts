import throughF64 from '../../../shaders/pixel/convert-through-f64.wgsl';
import toF64 from '../../../shaders/pixel/convert-to-f64.wgsl';
import inFloats from '../../../shaders/pixel/convert-to.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import { ALL_DEPTHS, DEPTH_INFO, type Channels, type Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { mapColor, recipe, view } from '../../core/recipe.ts';
import { doubles, f32 } from '../../core/step.ts';

const params = {
  depth: {
    type: 'enum',
    values: ALL_DEPTHS,
    optional: true,
    help: 'The depth of the result. The default is the image’s own.',
  },
  scale: {
    type: 'f32',
    optional: true,
    slider: [0, 4],
    help: 'The factor by which each value is multiplied. The default is 1, except on a picture, where it keeps white as white.',
  },
  offset: {
    type: 'f32',
    optional: true,
    slider: [-255, 255],
    help: 'The number that is added after scaling. The default is 0.',
  },
} as const;

type ConvertTo = <From extends Depth, C extends Channels, To extends Depth = From>(
  image: GpuImage<From, C>,
  options?: Omit<Options<typeof params>, 'depth'> & { readonly depth?: To | undefined },
) => GpuImage<NoInfer<To>, C>;

export const convertTo: Op<ConvertTo> = defineOp({
  name: 'convertTo',
  help: 'Converts to another depth, as value × scale + offset. Integer results are rounded and clamped, and NaN becomes 0 in them.',
  depths: ALL_DEPTHS,
  volumes: true,
  params,
  example: (image) => [image, { depth: 'f32', scale: 1 / 255 }],
  build({ image, depth = image.depth, ...given }) {
    const whiteToWhite = image.alpha ? DEPTH_INFO[depth].white / DEPTH_INFO[image.depth].white : 1;
    const { scale = whiteToWhite, offset = 0 } = given;
    // Decided by what was given and not by its value, so that a slider passing 1 or 0 compiles nothing.
    const scaled = whiteToWhite !== 1 || given.scale !== undefined || given.offset !== undefined;
    if (!scaled && depth === image.depth) return view(image);

    const step = { name: 'convertTo', inputs: { src: { image } }, constants: { SCALED: scaled } };
    const needsDoubles =
      depth === 'f64' ||
      image.depth === 'f64' ||
      (depth === 'i32' && (image.depth === 'i32' || image.alpha)) ||
      !Number.isFinite(Math.fround(scale) + Math.fround(offset));
    if (!needsDoubles) {
      const uniforms = { scale: f32(scale), offset: f32(offset) };
      return mapColor(image, { ...step, wgsl: inFloats, uniforms }, { depth });
    }
    const wgsl = depth === 'f64' ? toF64 : throughF64;
    const uniforms = { color: doubles(scale, offset), alpha: doubles(whiteToWhite, 0) };
    return recipe(image, { ...step, kind: 'map', wgsl, uniforms, cost: 40 }, { depth, opaque: image.opaque });
  },
});
