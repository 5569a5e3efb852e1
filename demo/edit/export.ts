import { signal } from '@preact/signals';
import { encode } from 'wgcv';
import { announce, photo, photoName, report, save } from '../app/session.ts';
import { develop } from './develop.ts';
import { edit } from './history.ts';

export const FORMATS = {
  JPEG: { type: 'image/jpeg', extension: 'jpg' },
  PNG: { type: 'image/png', extension: 'png' },
  WebP: { type: 'image/webp', extension: 'webp' },
};

export const format = signal<keyof typeof FORMATS>('JPEG');
export const DEFAULT_QUALITY = 92;
export const quality = signal(DEFAULT_QUALITY);
/** From 0 to 1 while an export runs. */
export const progress = signal<number>();

let running: AbortController | undefined;

export function cancelExport(): void {
  running?.abort();
  running = progress.value = undefined;
  announce('Export cancelled');
}

export async function exportPhoto(): Promise<void> {
  if (!photo.value || running) return;
  const { type, extension } = FORMATS[format.value];
  const filename = `${photoName.value.replace(/\.\w+$/, '')}-edited.${extension}`;
  const { signal: cancelled } = (running = new AbortController());
  progress.value = 0;
  try {
    const file = await encode(develop(photo.value, edit.value, 1), {
      type,
      quality: quality.value / 100,
      signal: cancelled,
      onProgress(done) {
        if (!cancelled.aborted) progress.value = done;
      },
    });
    save(file, filename);
    announce(`Exported ${filename}`);
  } catch (error) {
    if (!cancelled.aborted) report(error);
  }
  if (!cancelled.aborted) running = progress.value = undefined;
}
