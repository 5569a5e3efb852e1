import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { Slider } from '../ui/index.ts';
import { RESTING, type Amount } from './edit.ts';
import { change, commit, edit } from './history.ts';

interface Range {
  readonly min: number;
  readonly max: number;
  readonly step: number;
  readonly format?: (value: number) => string;
}

const percent = (value: number): string => String(Math.round(100 * value));
const degrees = (value: number): string => `${value}°`;

const BOTH_WAYS: Range = { min: -1, max: 1, step: 0.01, format: percent };
const ONE_WAY: Range = { ...BOTH_WAYS, min: 0 };

const SLIDERS: Record<Amount, [label: string, range: Range]> = {
  exposure: ['Exposure', { min: -4, max: 4, step: 0.02, format: (stops) => `${stops.toFixed(2)} EV` }],
  contrast: ['Contrast', BOTH_WAYS],
  highlights: ['Highlights', BOTH_WAYS],
  shadows: ['Shadows', BOTH_WAYS],
  black: ['Black point', { min: 0, max: 254, step: 1 }],
  white: ['White point', { min: 1, max: 255, step: 1 }],
  temperature: ['Temperature', BOTH_WAYS],
  tint: ['Tint', BOTH_WAYS],
  saturation: ['Saturation', BOTH_WAYS],
  vibrance: ['Vibrance', BOTH_WAYS],
  hue: ['Hue', { min: -180, max: 180, step: 1, format: degrees }],
  sharpen: ['Sharpen', ONE_WAY],
  denoise: ['Denoise', ONE_WAY],
  blur: ['Blur', ONE_WAY],
  vignette: ['Vignette', BOTH_WAYS],
  lookAmount: ['Look amount', ONE_WAY],
  straighten: ['Straighten', { min: -45, max: 45, step: 0.1, format: degrees }],
};

function slide(name: Amount, value: number): void {
  const { black, white } = edit.peek();
  // The black and white points push each other along, and never cross.
  if (name === 'black') change({ black: value, white: Math.max(white, value + 1) });
  else if (name === 'white') change({ white: value, black: Math.min(black, value - 1) });
  else change({ [name]: value });
}

/** Renders again only when its own value changes. */
export function AmountSlider({ name }: { readonly name: Amount }): JSX.Element {
  const value = useComputed(() => edit.value[name]).value;
  const [label, range] = SLIDERS[name];
  return (
    <Slider
      label={label}
      {...range}
      value={value}
      neutral={RESTING[name]}
      onInput={(next) => slide(name, next)}
      onCommit={commit}
    />
  );
}
