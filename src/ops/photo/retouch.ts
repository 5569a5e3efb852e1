import type { Op, OptionsArg } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Params } from '../../core/params.ts';
import { mapColor } from '../../core/recipe.ts';
import { u32, type Code, type MapStep } from '../../core/step.ts';

export type PhotoOp<P extends Params> = Op<
  <D extends 'u8' | 'u16' | 'f32', C extends 1 | 3 | 4>(
    image: GpuImage<D, C>,
    ...options: OptionsArg<P>
  ) => GpuImage<D, C>
>;

export const PHOTO_DEPTHS = ['u8', 'u16', 'f32'] as const;
export const PHOTO_CHANNELS = [1, 3, 4] as const;

/** A map built on retouch.wgsl. `neutral` is a uniform, so that a slider leaving its rest compiles nothing. */
export function retouch(
  name: string,
  image: GpuImage,
  neutral: boolean,
  code: Code,
  others?: MapStep['inputs'],
): GpuImage {
  const uniforms = { neutral: u32(Number(neutral)), ...code.uniforms };
  return mapColor(image, { name, ...code, uniforms, inputs: { src: { image }, ...others } });
}
