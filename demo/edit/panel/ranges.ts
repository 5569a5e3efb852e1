import type { Range } from '../../ui/index.ts';
import type { Amount } from '../model/edit.ts';

const percent = (value: number): string => String(Math.round(100 * value));

export const BOTH_WAYS: Range = { min: -1, max: 1, step: 0.01, format: percent };
export const ONE_WAY: Range = { ...BOTH_WAYS, min: 0 };

export function degrees(min: number, max: number, step: number = 1): Range {
  return { min, max, step, format: (value) => `${value}°` };
}

export const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

export const SLIDERS: Readonly<Record<Amount, readonly [label: string, range: Range]>> = {
  exposure: ['Exposure', { min: -4, max: 4, step: 0.02, format: (stops) => `${stops.toFixed(2)} EV` }],
  contrast: ['Contrast', BOTH_WAYS],
  highlights: ['Highlights', BOTH_WAYS],
  shadows: ['Shadows', BOTH_WAYS],
  whites: ['Whites', BOTH_WAYS],
  blacks: ['Blacks', BOTH_WAYS],
  clarity: ['Clarity', BOTH_WAYS],
  texture: ['Texture', BOTH_WAYS],
  dehaze: ['Dehaze', BOTH_WAYS],
  black: ['Black point', { min: 0, max: 254, step: 1 }],
  white: ['White point', { min: 1, max: 255, step: 1 }],
  temperature: ['Temperature', BOTH_WAYS],
  tint: ['Tint', BOTH_WAYS],
  saturation: ['Saturation', BOTH_WAYS],
  vibrance: ['Vibrance', BOTH_WAYS],
  hue: ['Hue', degrees(-180, 180)],
  gradeBalance: ['Balance', BOTH_WAYS],
  sharpen: ['Sharpen', ONE_WAY],
  denoise: ['Denoise', { ...ONE_WAY, max: 2 }],
  colorDenoise: ['Colour denoise', { ...ONE_WAY, max: 2 }],
  blur: ['Blur', ONE_WAY],
  vignette: ['Vignette', BOTH_WAYS],
  grain: ['Grain', ONE_WAY],
  grainSize: ['Grain size', { min: 0.5, max: 4, step: 0.1 }],
  lookAmount: ['Look amount', ONE_WAY],
  distortion: ['Distortion', { min: -0.25, max: 0.25, step: 0.0025, format: (k1) => percent(4 * k1) }],
  redFringe: ['Red fringe', BOTH_WAYS],
  blueFringe: ['Blue fringe', BOTH_WAYS],
  straighten: ['Straighten', degrees(-45, 45, 0.1)],
};
