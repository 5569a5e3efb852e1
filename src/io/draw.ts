import { engineOf } from '../gpu/engine.ts';
import { checkOptions } from '../core/check.ts';
import { mustBe, naming, WgcvError } from '../core/errors.ts';
import type { GpuImage } from '../core/image.ts';
import { Job } from '../gpu/job.ts';
import { bufferOf, type Block } from '../gpu/pool.ts';
import { TEXTURE_COPY_DST, TEXTURE_RENDER, TEXTURE_ROW_ALIGNMENT } from '../gpu/usage.ts';
import { bendHighlights } from '../ops/color/bend-highlights.ts';
import { bandRect, type Surface } from '../plan/surface.ts';
import { canvasSpace, showsHdr } from './browser-traits.ts';
import { checkDisplayable, display, DISPLAY_PARAMS, type DisplayOptions } from './display.ts';
import { asTexels } from './texture-formats.ts';

/** A `<canvas>` or an OffscreenCanvas, spelt so that it also compiles for workers. */
export type Canvas = GPUCanvasContext['canvas'];

/** A canvas that has been drawn on. */
interface Screen {
  readonly target: GPUCanvasContext;
  device?: GPUDevice;
  settings?: Settings;
  busy?: boolean;
  /** Starts the draw that is waiting or, given false, drops it. */
  waiting?: (start: boolean) => void;
}

interface Settings {
  readonly format: GPUTextureFormat;
  readonly colorSpace: PredefinedColorSpace;
}

export interface DrawOptions extends DisplayOptions {
  /** Shows values above white where the screen can, and elsewhere brings them into range as `toneMap` does. */
  readonly hdr?: boolean;
}

const PARAMS = { ...DISPLAY_PARAMS, hdr: { type: 'bool', default: false } } as const;
const HDR_FORMAT = 'rgba16float';

const screens = /* @__PURE__ */ new WeakMap<Canvas, Screen>();

function screenOf(canvas: Canvas): Screen {
  if (!screens.has(canvas)) {
    if (!canvas?.getContext) throw mustBe('canvas', 'a canvas or an OffscreenCanvas', canvas);
    const target = (canvas as OffscreenCanvas).getContext('webgpu') as GPUCanvasContext | null;
    if (!target) {
      throw new WgcvError('argument', "the canvas already has a '2d' or other context; use a new canvas");
    }
    screens.set(canvas, { target });
  }
  return screens.get(canvas)!;
}

/** Copies rather than renders, which needs no further pipeline and is faster. */
function present(
  screen: Screen,
  surface: Surface<Block>,
  { format, colorSpace }: Settings,
  { engine, outcome }: Job,
): void {
  const { target } = screen;
  const { canvas } = target;
  const { width, height } = surface.rect;
  const texture = engine.batch.direct(outcome, (device) => {
    // Setting a side clears the canvas, even to the value that it has.
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    if (
      screen.device !== device ||
      screen.settings?.colorSpace !== colorSpace ||
      screen.settings.format !== format
    ) {
      const usage = TEXTURE_COPY_DST | TEXTURE_RENDER;
      const toneMapping = { mode: format === HDR_FORMAT ? 'extended' : 'standard' } as const;
      target.configure({ device, colorSpace, usage, format, toneMapping, alphaMode: 'premultiplied' });
      Object.assign(screen, { device, settings: { format, colorSpace } });
    }
    return target.getCurrentTexture();
  });
  surface.bands.forEach((band, index) => {
    const rect = bandRect(surface, index);
    const from = { buffer: bufferOf(band), bytesPerRow: surface.stride };
    const to = { texture, origin: [0, index * surface.bandRows] };
    engine.batch.encoder(outcome).copyBufferToTexture(from, to, [width, rect.height]);
  });
}

function jobFor(picture: GpuImage): Job {
  const { context, width, height } = picture;
  const largest = context.info.limits.maxTextureDimension2D;
  if (Math.max(width, height) > largest) {
    throw mustBe('image', `at most ${largest} pixels a side (resize it first)`, picture, 'limit');
  }
  return new Job(engineOf(context), [picture], { borrow: true, rowAlignment: TEXTURE_ROW_ALIGNMENT });
}

/**
 * Sizes the canvas to the image and shows it, with no readback. Resolves to true when that is done, or to
 * false if a newer call for the canvas replaced this one: calls never pile up.
 */
export async function draw(image: GpuImage, canvas: Canvas, options?: DrawOptions): Promise<boolean> {
  const { screen, settings, job } = naming('draw', () => {
    checkDisplayable(image);
    const { range, hdr } = checkOptions(PARAMS, options);
    const screen = screenOf(canvas);
    const { context } = image;
    // Firefox crashes on any other of 8 bits.
    const usual = (engineOf(context).gpu ?? navigator.gpu).getPreferredCanvasFormat();
    const colorSpace = canvasSpace(context, usual, image.colorSpace);
    const floats = hdr
      ? (display(image, { range, colorSpace, depth: 'f32' }) as GpuImage<'f32', 4>)
      : undefined;
    const format = floats && showsHdr(context, usual) ? HDR_FORMAT : usual;
    const backdrop = [0, 0, 0, 0];
    const picture =
      format === HDR_FORMAT
        ? display(floats!, { backdrop, depth: 'f32' })
        : display(floats ? bendHighlights(floats) : image, {
            range: floats ? undefined : range,
            backdrop,
            colorSpace,
          });
    return { screen, settings: { format, colorSpace }, job: jobFor(asTexels(picture, format)) };
  });
  if (screen.busy) {
    screen.waiting?.(false);
    const turn = new Promise<boolean>((resolve) => (screen.waiting = resolve));
    job.engine.heldBack.add(turn);
    const start = await turn;
    job.engine.heldBack.delete(turn);
    if (!start) {
      job.close();
      return false;
    }
  }
  screen.busy = true;
  try {
    await job.engine.queue.submit(job, (results) => {
      present(screen, results[0], settings, job);
      return job.wait();
    });
    return true;
  } finally {
    screen.busy = !!screen.waiting;
    screen.waiting?.(true);
    screen.waiting = undefined;
  }
}
