import fadeWgsl from '../../../shaders/color/fade.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { view } from '../../core/recipe.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, retouch, spaceUniforms, type PhotoOp } from '../photo/retouch.ts';
import { bendHighlights } from './bend-highlights.ts';

const params = {
  fade: {
    type: 'bool',
    default: false,
    help: 'Changes only the pixels that are too bright, and fades them towards white, as edits in u8 and u16 do.',
  },
} as const;

export const toneMap: PhotoOp<typeof params> = defineOp({
  name: 'toneMap',
  help: 'Brings values above white into range, and keeps hues and midtones. An image with no such values is unchanged.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  volumes: true,
  params,
  build({ image, fade }) {
    if (image.depth !== 'f32') return view(image);
    if (fade)
      return retouch('toneMap', image, false, { wgsl: fadeWgsl, uniforms: spaceUniforms(image.colorSpace) });
    return bendHighlights(image);
  },
});
