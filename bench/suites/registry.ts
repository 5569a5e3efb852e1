import { GpuImage, keep, WgcvError } from 'wgcv';
import { ops, type RegisteredOp } from 'wgcv/registry';
import { parseFormat } from '../page/pixels.ts';
import {
  sizeName,
  type Bench,
  type Case,
  type Row,
  type Settings,
  type Size,
  type Suite,
} from '../page/suite.ts';
import { imagesIn, isContainer, passesOf, timeCalls, timeCopy } from '../page/timing.ts';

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
function resident(value: unknown, input: GpuImage, made: GpuImage[]): unknown {
  if (value instanceof GpuImage && value !== input) {
    made.push(keep(value));
    return made.at(-1);
  }
  if (Array.isArray(value)) return value.map((item) => resident(item, input, made));
  if (!isContainer(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resident(item, input, made)]));
}

/** Every op's example, against the time that a copy would take to move the same bytes. */
export function registrySuite(settings: Settings): Suite {
  const { sizes, formats, crop, input } = settings;
  let copyBytesPerMs: number | undefined;

  async function copyRate({ context, inputs }: Bench): Promise<number> {
    const { images } = inputs.whole(settings.size, 'u8c4');
    return (2 * bytesOf([images[0]])) / (await timeCopy(context, images)).ms;
  }

  async function measure(
    op: RegisteredOp,
    size: Size,
    format: string,
    bench: Bench,
    row: Row,
  ): Promise<'skip' | void> {
    copyBytesPerMs ??= await copyRate(bench);
    const images = crop ? bench.inputs.cropped(size, format) : bench.inputs.whole(size, format).images;
    const made: GpuImage[] = [];
    try {
      const examples = images.map((image) => resident(op.example(image), image, made) as unknown[]);
      const calls = examples.map((args) => () => op.call(...args));
      const result = calls[0]();
      if (result instanceof Promise) row.note = 'reads back';
      const floorMs = (bytesOf(imagesIn(examples[0])) + bytesOf(imagesIn(await result))) / copyBytesPerMs;
      const timing = await timeCalls(bench.context, calls);
      Object.assign(row, timing, { floorMs, overFloor: timing.ms / floorMs });
      if (settings.profile) row.passes = await passesOf(calls[0]);
    } catch (error) {
      if (error instanceof WgcvError && error.code === 'unsupported' && formats) return 'skip';
      throw error;
    } finally {
      for (const image of made) image.dispose();
    }
  }

  function casesFor(op: RegisteredOp, size: Size): Case[] {
    const taken = (formats ?? USUAL_FORMATS).filter((format) => takes(op, format));
    const [depth, channels] = [op.depths[0], op.channels[0]];
    return (formats ? taken : [taken[0] ?? `${depth}c${channels}`]).map((format) => ({
      label: { name: op.name, size: sizeName(size), format, pixels: size.width * size.height },
      measure: (bench, row) => measure(op, size, format, bench, row),
    }));
  }

  const badness = (row: Row): number => (row.error ? Number.MAX_VALUE : (row.overFloor as number));
  return {
    title: `Every op, on ${crop ? 'unaligned crops of ' : ''}${input}, worst first at each size`,
    columns: {
      name: 'Op',
      size: 'Size',
      format: 'Format',
      ms: 'ms',
      hostUs: 'Host, µs',
      floorMs: 'Floor, ms',
      overFloor: 'Time / floor',
    },
    cases: sizes.flatMap((size) => Object.values(ops).flatMap((op) => casesFor(op, size))),
    // Small images are bound by the host, so their ratios would bury the others.
    rank: (a, b) => (b.pixels as number) - (a.pixels as number) || badness(b) - badness(a),
    summarise: () =>
      copyBytesPerMs
        ? `The floor is input plus output bytes at ${(copyBytesPerMs / 1e6).toFixed(1)} GB/s, the rate of a ${sizeName(settings.size)} u8c4 copy.`
        : '',
  };
}
