import { signal, type Signal } from '@preact/signals';
import type { ColorSpace } from 'wgcv';

export const FORMATS = {
  JPEG: { type: 'image/jpeg', extension: 'jpg', bits: 8, isLossy: true, longestSide: 65_500 },
  PNG: { type: 'image/png', extension: 'png', bits: 8, isLossy: false, longestSide: 65_535 },
  '16-bit PNG': { type: 'image/png', extension: 'png', bits: 16, isLossy: false, longestSide: 65_535 },
  WebP: { type: 'image/webp', extension: 'webp', bits: 8, isLossy: true, longestSide: 16_383 },
} as const;

export interface ExportOptions {
  readonly format: keyof typeof FORMATS;
  /** From 1 to 100. */
  readonly quality: number;
  readonly maxKilobytes?: number;
  /** A smaller photo is not enlarged. */
  readonly longSide?: number;
  /** `'automatic'` keeps sRGB, and gives any wider photo Display P3, which screens can show. */
  readonly colorSpace: ColorSpace | 'automatic';
  readonly hdr: boolean;
  readonly metadata: boolean;
  readonly location: boolean;
}

export const DEFAULT_OPTIONS: ExportOptions = {
  format: 'JPEG',
  quality: 92,
  colorSpace: 'automatic',
  hdr: true,
  metadata: true,
  location: false,
};

/** They are not stored, so that a place is never given away by a choice made long ago. */
export const exportOptions: Signal<ExportOptions> = signal(DEFAULT_OPTIONS);
