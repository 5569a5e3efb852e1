import { GpuImage, keep, WgcvError } from 'wgcv';
import { ops, type RegisteredOp } from 'wgcv/registry';
import { parseFormat } from '../page/pixels.ts';
import { sizeName, type Bench, type Case, type Settings, type Size, type Suite } from '../page/suite.ts';
import {
  imagesIn,
  isContainer,
  passesOf,
  runOnce,
  timeCalls,
  timeCopy,
  timeQuickly,
} from '../page/timing.ts';

/** Without `--formats`, an op runs in the first of these that it takes. */
const USUAL_FORMATS = ['u8c4', 'u8c1', 'f32c1'];

function bytesOf(images: GpuImage[]): number {
  return [...new Set(images)].reduce(
    (sum, { width, height, slices, channels, depth }) =>
      sum + (width * height * slices * channels * Number(depth.slice(1))) / 8,
    0,
  );
}

function takes({ depths, channels }: RegisteredOp, name: string): boolean {
  const format = parseFormat(name);
  return depths.includes(format.depth) && channels.includes(format.channels);
}

/** An example's further images may be recipes, whose work is not the op's. Computes them, and lists them in `made`. */
function resident(value: unknown, input: GpuImage, made: Map<GpuImage, GpuImage>): unknown {
  if (value instanceof GpuImage && value !== input) {
    if (!made.has(value)) made.set(value, keep(value));
    return made.get(value);
  }
  if (Array.isArray(value)) return value.map((item) => resident(item, input, made));
  if (!isContainer(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resident(item, input, made)]));
}

/** What an op runs on. */
interface Subject {
  readonly size: Size;
  readonly format: string;
  readonly cropped: boolean;
  readonly input: Settings['input'];
}

/** Lends `use` the arguments of the op's example on each input, all resident. */
async function withExamples(
  op: RegisteredOp,
  { size, format, cropped, input }: Subject,
  { inputs }: Bench,
  use: (examples: unknown[][]) => Promise<void>,
): Promise<void> {
  const images = cropped ? inputs.cropped(size, format, input) : inputs.whole(size, format, input).images;
  const made = new Map<GpuImage, GpuImage>();
  try {
    await use(images.map((image) => resident(op.example(image), image, made) as unknown[]));
  } finally {
    for (const image of made.values()) image.dispose();
  }
}

function registryCase(op: RegisteredOp, subject: Subject, { formats, quick, profile }: Settings): Case {
  const { size, format, cropped, input } = subject;
  return {
    label: {
      name: op.name,
      size: sizeName(size),
      format,
      view: cropped ? 'crop' : 'whole',
      input,
      pixels: size.width * size.height,
    },
    prepare: (bench) =>
      withExamples(op, subject, bench, ([args]) => runOnce(() => op.call(...args))).catch(
        (error: unknown) => {
          if (error instanceof WgcvError && error.code === 'unsupported' && formats) return 'skip' as const;
          throw error;
        },
      ),
    measure: (bench, row, copyBytesPerMs) =>
      withExamples(op, subject, bench, async (examples) => {
        const calls = examples.map((args) => () => op.call(...args));
        const result = calls[0]();
        if (result instanceof Promise) row.note = 'reads back';
        const bytes = bytesOf(imagesIn(examples[0])) + bytesOf(imagesIn(await result));
        const floorMs = bytes / copyBytesPerMs;
        const timing = await (quick ? timeQuickly : timeCalls)(bench.context, calls);
        Object.assign(row, timing, { bytes, floorMs, overFloor: timing.ms / floorMs });
        if (profile) row.passes = await passesOf(calls[0]);
      }),
  };
}

export function formatsFor(op: RegisteredOp, formats: Settings['formats']): string[] {
  const taken = (formats ?? USUAL_FORMATS).filter((format) => takes(op, format));
  return formats ? taken : [taken[0] ?? `${op.depths[0]}c${op.channels[0]}`];
}

/** Every op's example, against the time that a copy would take to move the same bytes. */
export function registrySuite(settings: Settings): Suite {
  const { sizes, formats, breadth } = settings;
  const views = breadth ? [false, true] : [settings.crop];
  const kinds: Settings['input'][] = breadth ? ['noise', 'photo'] : [settings.input];
  const casesAt = (size: Size, cropped: boolean): Case[] =>
    Object.values(ops).flatMap((op) =>
      formatsFor(op, formats).flatMap((format) =>
        kinds.map((input) => registryCase(op, { size, format, cropped, input }, settings)),
      ),
    );
  return {
    title: 'Every op against its floor',
    columns: {
      name: 'Op',
      size: 'Size',
      format: 'Format',
      view: 'View',
      input: 'Input',
      ms: 'ms',
      hostUs: 'Host, µs',
      floorMs: 'Floor, ms',
      overFloor: 'Time / floor',
    },
    cases: sizes.flatMap((size) => views.flatMap((cropped) => casesAt(size, cropped))),
    async calibrate({ context, inputs }) {
      const { images } = inputs.whole(settings.size, 'u8c4');
      // A slow reading here would flatter every row, and a GPU takes a moment to reach its clocks.
      let ms = Infinity;
      for (let run = 0; run < 8; run++) ms = Math.min(ms, (await timeCopy(context, images)).ms);
      return (2 * bytesOf([images[0]])) / ms;
    },
  };
}
