import { computed, effect, signal, type Signal } from '@preact/signals';
import { composite, crop, draw, fill } from 'wgcv';
import { photo, type OpenPhoto } from '../../app/library.ts';
import { reportDrawing } from '../../app/messages.ts';
import { baseOf } from '../develop/base.ts';
import { brighten, develop } from '../develop/develop.ts';
import { coverageOf } from '../develop/masks.ts';
import { histogramOf } from '../develop/measure.ts';
import { StageCache, type Floats } from '../develop/stages.ts';
import type { Edit } from '../model/edit.ts';
import { cropIn } from '../model/framing.ts';
import { activeMask, cropping, maskIndex, showingMask } from './tool.ts';
import { layout, shownEdit } from './viewport.ts';

const HISTOGRAM_INTERVAL_MS = 100;
const MASK_PAINT = { channels: 4, alpha: true, value: [255, 0, 60] } as const;

export const histogram: Signal<Int32Array | undefined> = signal();

/** What the last frame was made from. Its base lasts until the next. */
const lastFrame = signal<{ readonly base: Floats; readonly open: OpenPhoto; readonly edit: Edit }>();
const paintedMask = computed(() => (activeMask.value && showingMask.value ? maskIndex.value : -1));

const hdrScreen = matchMedia('(dynamic-range: high)');
const onHdrScreen = signal(hdrScreen.matches);
hdrScreen.addEventListener('change', () => (onHdrScreen.value = hdrScreen.matches));

async function drawFrame(canvas: HTMLCanvasElement, open: OpenPhoto, stages: StageCache): Promise<void> {
  const [{ scale, visible }, edit, { stage }] = [layout.value!, shownEdit.value, stages];
  const hdr = onHdrScreen.value && !!open.hdr;
  const base = baseOf(open.image, edit, scale, stage);
  const rendering = { scale, stage, base, uncropped: cropping.value };
  let shown = develop(open, edit, rendering);
  if (hdr) shown = brighten(shown, open, edit, rendering);
  if (edit.masks[paintedMask.value]) {
    const mask = crop(coverageOf(base, open.image, edit, paintedMask.value, stage), cropIn(base, edit.crop));
    const paint = fill(mask.context, { ...MASK_PAINT, width: mask.width, height: mask.height });
    shown = composite(shown, paint, { mask, opacity: 0.5 });
  }
  const drawn = draw(crop(shown, visible), canvas, { hdr });
  stages.sweep();
  lastFrame.value = { base, open, edit };
  await drawn;
}

/** Draws as soon as anything changes, inside the event that changed it. Returns a function that stops. */
export function showPreview(canvas: HTMLCanvasElement): () => void {
  const stages = new StageCache();
  let pending = 0;
  const stop = effect(() => {
    if (!photo.value || !layout.value) return;
    void drawFrame(canvas, photo.value, stages)
      .catch(reportDrawing)
      .then(() => (canvas.ariaBusy = String(--pending > 0)));
    if (pending++ === 0) canvas.ariaBusy = 'true';
  });
  return () => {
    stop();
    stages.sweep();
    lastFrame.value = undefined;
  };
}

/** Keeps `histogram` up to date, between frames and one count at a time. Returns a function that stops. */
export function followHistogram(): () => void {
  let stale = false;
  let running = false;

  async function count(): Promise<void> {
    const frame = lastFrame.peek();
    if (frame) histogram.value = await histogramOf(frame.base, frame.open.image, frame.edit);
  }

  async function refresh(): Promise<void> {
    running = true;
    while (stale) {
      await new Promise((resume) => setTimeout(resume, HISTOGRAM_INTERVAL_MS));
      stale = false;
      await count().catch(reportDrawing);
    }
    running = false;
  }

  return lastFrame.subscribe(() => {
    stale = true;
    if (!running) void refresh();
  });
}
