import findBounds from '../../../shaders/photo/auto-levels-bounds.wgsl';
import coarseBins from '../../../shaders/photo/auto-levels-coarse.wgsl';
import fineBins from '../../../shaders/photo/auto-levels-fine.wgsl';
import visible from '../../../shaders/photo/auto-levels-visible.wgsl';
import wgsl from '../../../shaders/photo/auto-levels.wgsl';
import { defineOp } from '../../core/define-op.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import type { Shader } from '../../core/shader.ts';
import { f32, type Input, type Kernel, type MapStep } from '../../core/step.ts';
import { countLevels } from '../histogram/count.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, retouch, type PhotoOp } from './retouch.ts';

const name = 'autoLevels';

const params = {
  clip: {
    type: 'f32',
    default: 0.001,
    min: 0,
    max: 0.49,
    slider: [0, 0.05],
    help: 'The fraction of pixels that may clip to black, and likewise to white. Higher values give more contrast.',
  },
} as const;

function toBytes(image: GpuImage, code: Shader, channels: Channels, others?: MapStep['inputs']): GpuImage {
  const step = { kind: 'map', name, wgsl: code, inputs: { src: { image }, ...others } } as const;
  return recipe(image, step, { depth: 'u8', channels, alpha: false });
}

export const autoLevels: PhotoOp<typeof params> = defineOp({
  name,
  help: 'Stretches the tones to run from black to white, by the same amount in every channel. Transparent pixels do not count.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  volumes: true,
  params,
  build({ image, clip }) {
    const { channels } = image;
    const mask = image.alpha && !image.opaque ? toBytes(image, visible, 1) : undefined;
    const finish: Kernel = {
      wgsl: findBounds,
      run: 1,
      workgroup: [1, 1],
      constants: { HISTOGRAMS: channels },
      uniforms: { clip: f32(clip) },
      scratch: { bins: 'u32' },
    };
    const boundsOf = (bytes: GpuImage): Input => ({
      image: countLevels(bytes, { name, mask, finish }, { width: 1, depth: 'i32', channels: 4 }),
      region: 'all',
    });
    // 256 bins are too few for deeper images, so those are counted again between the first bounds.
    const deep = image.depth !== 'u8';
    const coarse = boundsOf(deep ? toBytes(image, coarseBins, channels) : image);
    const fine = deep ? boundsOf(toBytes(image, fineBins, channels, { coarse })) : coarse;
    return retouch(name, image, false, { wgsl }, { coarse, fine });
  },
});
