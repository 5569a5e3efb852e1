import { defineOp } from '../../core/define-op.ts';
import { COLOR_SPACES } from '../../core/format.ts';
import { view } from '../../core/recipe.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, type PhotoOp } from '../photo/retouch.ts';
import { convertColor } from './convert-color.ts';

const params = {
  to: { type: 'enum', values: COLOR_SPACES, help: 'The colour space to convert to.' },
} as const;

export const convertColorSpace: PhotoOp<typeof params> = defineOp({
  name: 'convertColorSpace',
  help: 'Converts to another colour space. Colours outside its gamut are clipped in u8 and u16, and kept in f32.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  volumes: true,
  params,
  example: (image) => [image, { to: image.colorSpace === 'srgb' ? 'display-p3' : 'srgb' }],
  build: ({ image, to }) => (image.colorSpace === to ? view(image) : convertColor(image, to)),
});
