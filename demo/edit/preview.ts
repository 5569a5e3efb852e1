import { effect, signal } from '@preact/signals';
import { crop, draw, warmUp, WgcvError } from 'wgcv';
import { photo, report } from '../app/session.ts';
import { cachingFor, develop, refine } from './develop.ts';
import { UNEDITED } from './edit.ts';
import { histogramUnderCurves } from './histogram.ts';
import { edit } from './history.ts';
import { StageCache, type Picture } from './stages.ts';
import { layout, shownEdit } from './viewport.ts';

const HISTOGRAM_INTERVAL_MS = 100;

export const histogram = signal<Int32Array>();

/** Work on a photo that has been replaced, or whose device is lost, fails for no fault of the user's. */
export function reportFor(picture: Picture): (error: unknown) => void {
  return (error) => {
    const lost = error instanceof WgcvError && error.code === 'lost';
    if (!lost && picture === photo.peek()) report(error);
  };
}

/** Draws as soon as anything changes, inside the event that changed it. Returns a function that stops. */
export function showPreview(canvas: HTMLCanvasElement, onBusy: (busy: boolean) => void): () => void {
  const stages = new StageCache();
  let warmed: Picture | undefined;
  let pending = 0;

  async function drawFrame(picture: Picture): Promise<void> {
    const { scale, visible } = layout.value!;
    const caching = cachingFor(picture, scale, visible, stages.stage);
    const drawn = draw(develop(picture, shownEdit.value, scale, caching).pipe(crop, visible), canvas);
    stages.sweep();
    await drawn;
    if (warmed === picture) return;
    warmed = picture;
    // Compiled now, the filters are ready when their sliders first move.
    warmUp(refine(picture, picture, { ...UNEDITED, denoise: 1, sharpen: 1, blur: 1 })).catch(
      reportFor(picture),
    );
  }

  const stop = effect(() => {
    if (!photo.value || !layout.value) return;
    void drawFrame(photo.value)
      .catch(reportFor(photo.value))
      .then(() => --pending || onBusy(false));
    if (pending++ === 0) onBusy(true);
  });
  return () => {
    stop();
    stages.sweep();
  };
}

/** Keeps `histogram` up to date, between frames and one count at a time. Returns a function that stops. */
export function followHistogram(): () => void {
  const stages = new StageCache();
  let stale = false;
  let running = false;
  let stopped = false;

  async function refresh(): Promise<void> {
    running = true;
    while (stale) {
      await new Promise((resume) => setTimeout(resume, HISTOGRAM_INTERVAL_MS));
      stale = false;
      const picture = photo.peek();
      if (picture && !stopped) {
        await histogramUnderCurves(picture, edit.peek(), stages).then(
          (counts) => (histogram.value = counts),
          reportFor(picture),
        );
      }
      stages.sweep();
    }
    running = false;
  }

  const request = (): void => {
    stale = true;
    if (!running) void refresh();
  };
  const subscriptions = [photo.subscribe(request), edit.subscribe(request)];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    stopped = true;
    request();
  };
}
