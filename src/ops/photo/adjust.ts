import local from '../../../shaders/photo/adjust-local.wgsl';
import perPixel from '../../../shaders/photo/adjust.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { f32, u32 } from '../../core/step.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, retouch, spaceUniforms, type PhotoOp } from './retouch.ts';
import { surroundingsOf } from './surroundings.ts';

type Slider = { type: 'f32'; default: 0; min: number; max: number; help: string };

/* @__NO_SIDE_EFFECTS__ */
function slider(help: string): Slider {
  return { type: 'f32', default: 0, min: -1, max: 1, help };
}

const params = {
  exposure: {
    type: 'f32',
    default: 0,
    min: -20,
    max: 20,
    slider: [-4, 4],
    help: 'Changes the exposure, in stops. 1 doubles the light, and -1 halves it.',
  },
  contrast: slider('Positive values raise the contrast of the midtones, and negative values lower it.'),
  highlights: slider(
    'Positive values brighten the light areas, and negative values darken them. Their detail is kept.',
  ),
  shadows: slider(
    'Positive values brighten the dark areas, and negative values darken them. Their detail is kept.',
  ),
  whites: slider('Positive values brighten the lightest tones, and negative values dim them.'),
  blacks: slider('Positive values lift the darkest tones, and negative values deepen them.'),
  clarity: slider('Positive values strengthen local contrast, and negative values soften it.'),
  texture: slider('Positive values strengthen fine detail, and negative values smooth it.'),
  dehaze: slider('Positive values remove haze, and negative values add it.'),
  temperature: slider(
    'Positive values warm the colours towards amber, and negative values cool them towards blue.',
  ),
  tint: slider('Positive values shift the colours towards magenta, and negative values towards green.'),
  saturation: slider(
    'Changes how vivid the colours are. -1 makes them grey, and 1 doubles their saturation.',
  ),
  vibrance: slider(
    'Positive values make dull colours more vivid, and negative values mute them. Vivid colours change little.',
  ),
  hue: {
    type: 'f32',
    default: 0,
    slider: [-180, 180],
    help: 'Rotates every hue by this many degrees. 120 turns red into green.',
  },
} as const;

export const adjust: PhotoOp<typeof params> = defineOp({
  name: 'adjust',
  help: 'Adjusts a photo’s exposure, white balance, tone and colour.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  volumes: true,
  params,
  example: (image) => [image, { exposure: 0.3, contrast: 0.2, shadows: 0.3, vibrance: 0.3 }],
  build({
    image,
    exposure,
    contrast,
    highlights,
    shadows,
    whites,
    blacks,
    clarity,
    texture,
    dehaze,
    ...color
  }) {
    const colored = Number(image.channels > 1);
    const temperature = color.temperature * colored;
    const tint = color.tint * colored;
    const turns = (color.hue / 360) % 1;
    const stages = [
      exposure || temperature || tint,
      shadows || highlights || clarity || texture,
      contrast || whites || blacks,
      color.saturation || color.vibrance,
    ];
    // A volume has no reduced copy, so there each voxel stands alone.
    const around = (stages[1] || dehaze > 0) && image.slices === 1 ? surroundingsOf(image) : undefined;
    const uniforms = {
      ...spaceUniforms(image.colorSpace),
      ...around?.uniforms,
      stages: u32(...stages.map((stage) => stage && 1)),
      dehaze: f32(dehaze),
      gain: f32(2 ** exposure),
      balance: f32(2 ** (0.6 * temperature), 2 ** (-0.6 * tint), 2 ** (-0.9 * temperature)),
      shadows: f32(3 ** shadows - 1),
      highlights: f32(highlights),
      clarity: f32(clarity),
      texture: f32(texture),
      whites: f32(whites),
      blacks: f32(blacks),
      contrast: f32(2 ** contrast - 1),
      turns: f32(turns),
      saturation: f32(color.saturation),
      vibrance: f32(color.vibrance),
    };
    const code = { wgsl: around ? local : perPixel, constants: around?.constants, uniforms };
    return retouch('adjust', image, !(stages.some(Boolean) || dehaze || turns), code, around?.inputs);
  },
});
