import adapter from '../../shaders/lib/pixel-op.wgsl';
import type { OpInfo } from './define-op.ts';
import { mustBe } from './errors.ts';
import type { GpuImage } from './image.ts';
import { mapColor } from './recipe.ts';
import { shaderFromText } from './shader.ts';
import type { Uniform } from './step.ts';

/** The `build` of an op that is defined by a WGSL function alone. */
export function buildFromWgsl(
  { name, params }: OpInfo,
  source: unknown,
): (values: Record<string, unknown>) => GpuImage {
  if (typeof source !== 'string')
    throw mustBe('defineOp: wgsl', 'WGSL text, unless there is a build', source);
  const wgsl = { ...adapter, includes: [shaderFromText(name, source)] };
  return (values) => {
    const image = values.image as GpuImage;
    const uniforms: Record<string, Uniform> = {};
    for (const [key, { type }] of Object.entries(params)) {
      uniforms[key] = {
        type: type === 'i32' || type === 'u32' ? type : 'f32',
        values: [values[key] as number].flat(),
      };
    }
    return mapColor(image, { name, inputs: { src: { image } }, wgsl, uniforms });
  };
}
