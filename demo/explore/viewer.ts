import { signal } from '@preact/signals';
import { crop, cvtColor, draw, keep, load, profile, read, resize } from 'wgcv';
import type { GpuImage, Photo, Point, Size, TimedPass } from 'wgcv';
import { asBytes } from '../app/decode.ts';
import { buildCall, startingValues, type Call, type Request } from './call.ts';
import { Script } from './script.ts';
import { setupOf, type Values } from './setups.ts';
import { fitEditsTo } from './state.ts';

/** Passes are timed one at a time, which is slow, so only once the controls are at rest. */
const REST_MS = 300;
const LONGEST_SIDE = 2048;

export type Picture = GpuImage<'u8', 4>;

export interface Source {
  readonly photo: Photo['image'];
  /** Takes the photo's place while the camera is on. */
  readonly video?: HTMLVideoElement;
}

interface Target {
  readonly request: Request;
  readonly source: Source;
  readonly canvas: HTMLCanvasElement;
}

export interface Outcome {
  readonly code: string;
  readonly size: Size;
  /** Each image that the op gave, described. */
  readonly parts: Readonly<Record<string, string>>;
  /** What an op that gives no image resolved to, which may be undefined. */
  readonly numbers?: { readonly found: unknown; readonly outlines?: Point[][] };
  readonly histogram?: { readonly counts: Int32Array; readonly channels: number };
}

/** What the controls need to know of the picture. */
export interface Start extends Size {
  readonly op: string;
  readonly values: Values;
}

function screenCopy(photo: Photo['image']): Picture {
  const side = Math.min(Math.round(Math.max(screen.width, screen.height) * devicePixelRatio), LONGEST_SIDE);
  return keep(asBytes(resize(photo, { width: side, height: side, fit: 'inside' })));
}

async function outcomeOf({ code, images, numbers, shown }: Call, { op }: Request): Promise<Outcome> {
  const parts = Object.entries(images).map(([name, image]) => [name, image.toString()]);
  const counted = op.name === 'calcHist' && (images.result as GpuImage<'i32'>);
  const found = await numbers;
  return {
    code,
    size: { width: shown.width, height: shown.height },
    parts: Object.fromEntries(parts),
    numbers: numbers && { found, outlines: setupOf(op.name).outlines?.(found as never, shown) },
    histogram: counted ? { counts: await read(counted), channels: counted.channels } : undefined,
  };
}

/** Keeps a canvas showing the current request. One job runs at a time, so neither frames nor edits pile up. */
export class Viewer {
  readonly start = signal<Start | undefined>(undefined);
  readonly outcome = signal<Outcome | undefined>(undefined);
  readonly passes = signal<readonly TimedPass[] | undefined>(undefined);
  readonly problem = signal('');
  readonly busy = signal(true);
  /** The screen-sized photo, or the last frame. */
  picture?: Picture;
  #pictureOf?: Photo['image'];
  #target?: Target;
  #stale = false;
  #running = false;
  #timingDue = false;
  #timer?: ReturnType<typeof setTimeout>;

  /** Call it whenever the source or the request has changed. */
  show(request: Request, source: Source, canvas: HTMLCanvasElement): void {
    this.#target = { request, source, canvas };
    this.busy.value = true;
    // The controls need not wait for a slow op to end.
    if (this.picture?.context === source.photo.context) this.#describe(request, this.picture);
    this.#timingDue = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timingDue = true;
      this.refresh();
    }, REST_MS);
    this.refresh();
  }

  refresh(): void {
    this.#stale = true;
    if (!this.#running) void this.#run();
  }

  close(): void {
    this.#target = undefined;
    clearTimeout(this.#timer);
    if (!this.#running) this.picture?.dispose();
  }

  async grayAt({ x, y }: Point): Promise<number> {
    const pixel = crop(this.picture!, { x, y, width: 1, height: 1 });
    return (await read(cvtColor(pixel, { from: 'rgba', to: 'gray' })))[0];
  }

  #describe(request: Request, picture: Picture): void {
    const { width, height } = picture;
    this.start.value = { op: request.op.name, width, height, values: startingValues(request, picture) };
  }

  async #run(): Promise<void> {
    this.#running = true;
    // Changes made together are shown together.
    await Promise.resolve();
    while (this.#stale && this.#target) {
      const target = this.#target;
      const timed = this.#timingDue;
      this.#stale = this.#timingDue = false;
      const script = new Script();
      try {
        await this.#render(script, target, timed);
        this.problem.value = '';
      } catch (error) {
        this.outcome.value = this.passes.value = undefined;
        if (target === this.#target) this.problem.value = (error as Error).message;
      }
      await script.dispose();
      if (timed && target === this.#target) this.busy.value = false;
    }
    this.#running = false;
    if (!this.#target) this.picture?.dispose();
  }

  async #pictureFrom({ photo, video }: Source): Promise<Picture> {
    if (!video && this.#pictureOf === photo) return this.picture!;
    const picture = video ? await load(photo.context, video) : screenCopy(photo);
    this.picture?.dispose();
    this.picture = picture;
    this.#pictureOf = video ? undefined : photo;
    fitEditsTo(picture.width, picture.height);
    return picture;
  }

  async #render(script: Script, { request, source, canvas }: Target, timed: boolean): Promise<void> {
    const picture = await this.#pictureFrom(source);
    this.#describe(this.#target?.request ?? request, picture);
    const asked = { ...request, fromCamera: !!source.video };
    const call = buildCall(script, asked, picture);
    const [outcome] = await Promise.all([
      outcomeOf(call, asked),
      draw(call.shown, canvas, { range: call.range }),
    ]);
    if (outcome.code !== this.outcome.value?.code) this.passes.value = undefined;
    this.outcome.value = outcome;
    const images = Object.values(call.images);
    if (timed) this.passes.value = images.length > 0 ? await profile(images) : [];
  }
}
