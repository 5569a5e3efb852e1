import type { Param, Size } from 'wgcv';

export interface Span {
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

/** A slider's span, from the definition. Where that leaves the end open, it is the picture's side or a guess. */
export function spanOf(name: string, param: Param, { width, height }: Size): Span {
  const { type, slider, above, odd } = param;
  const sides: Record<string, number> = { x: width, width, y: height, height };
  const end = sides[name] ?? (type === 'perChannel' ? 255 : 9);
  const [min, max] = slider ?? [param.min ?? above ?? 0, param.max ?? end];
  const whole =
    ['i32', 'u32', 'size', 'image'].includes(type) || (type === 'point' && param.max === undefined);
  const step = odd ? 2 : whole ? 1 : Number(`1e${Math.floor(Math.log10((max - min) / 50))}`);
  return { min: min === above ? min + step : min, max, step };
}
