import { computed, effect, signal } from '@preact/signals';
import type { Point } from 'wgcv';
import { photo, photoId, photoName, report } from '../app/session.ts';
import { insetCorners, type Corners } from './corners.ts';
import { createSamplePage, SAMPLE_CORNERS } from './sample-page.ts';
import type { Picture, Settings } from './scan.ts';

const isSample = computed(() => photoId.value === 0);
const samplePage = signal<Picture>();

/** The picture to scan: the user's photo, or until there is one, the sample page. */
export const source = computed(() => {
  if (!isSample.value) return photo.value;
  return samplePage.value?.context === photo.value?.context ? samplePage.value : undefined;
});
export const sourceName = computed(() => (isSample.value ? 'sample' : photoName.value));

export const firstCorners = (): Corners => (isSample.peek() ? SAMPLE_CORNERS : insetCorners(0.1));

export const settings = signal<Settings>({ corners: firstCorners(), quarterTurns: 0, mode: 'grey', ink: 0 });
export const dragging = signal(false);
/** Which pane a narrow screen shows. */
export const pane = signal<'Corners' | 'Result'>('Corners');

export function change(changes: Partial<Settings>): void {
  settings.value = { ...settings.peek(), ...changes };
}

const withinPhoto = (fraction: number): number => Math.min(1, Math.max(0, fraction));

export function moveCorner(index: number, { x, y }: Point): void {
  change({ corners: settings.peek().corners.with(index, { x: withinPhoto(x), y: withinPhoto(y) }) });
}

// The mode stays, because the next photo is likely the next page.
photoId.subscribe(() => {
  change({ corners: firstCorners(), quarterTurns: 0 });
  pane.value = 'Corners';
});

/** Keeps a sample page on the current device, which changes after a loss, until the result is called. */
export function provideSamplePage(): () => void {
  return effect(() => {
    const context = photo.value?.context;
    if (!context || !isSample.value) return undefined;
    const creating = createSamplePage(context);
    let wanted = true;
    creating.then(
      (page) => (wanted ? (samplePage.value = page) : page.dispose()),
      (error: unknown) => wanted && report(error),
    );
    return () => {
      wanted = false;
      samplePage.peek()?.dispose();
      samplePage.value = undefined;
    };
  });
}
