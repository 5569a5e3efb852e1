import { read, type GpuImage } from 'wgcv';
import { ops } from 'wgcv/registry';
import { compare } from '../page/compare.ts';
import { upload } from '../page/inputs.ts';
import { runOpenCv } from '../page/opencv.ts';
import { generate, parseFormat, type Pixels } from '../page/pixels.ts';
import { sizeName, type Bench, type Row, type Settings, type Suite } from '../page/suite.ts';
import { geometricMean, passesOf, timeCalls, timeCopy, type Call } from '../page/timing.ts';
import { OP_CASES, type OpCase } from './ops-cases.ts';

const CHECK_SIZE = { width: 403, height: 301 };

export function callOf(
  { op, args }: Pick<OpCase, 'op' | 'args'>,
  image: GpuImage,
  extras: GpuImage[] = [],
): Call {
  if (typeof op !== 'string') return () => op(image as GpuImage<'u8', 4>);
  const { call } = ops[op];
  const all = [image, ...args(image, ...extras)];
  return () => call(...all);
}

async function timeOurs(
  spec: OpCase,
  settings: Settings,
  { context, inputs }: Bench,
  row: Row,
): Promise<number> {
  const extras = spec.extras?.(settings.size).map((pixels) => upload(context, pixels)) ?? [];
  try {
    const calls = inputs.whole(settings.size, spec.format).images.map((image) => callOf(spec, image, extras));
    const timing = await timeCalls(context, calls);
    Object.assign(row, timing);
    if (settings.profile) row.passes = await passesOf(calls[0]);
    return timing.ms;
  } finally {
    for (const image of extras) image.dispose();
  }
}

/** Gives our result and the expected one, with the time that opencv.js took for it. */
async function runBoth(
  spec: OpCase,
  { context }: Bench,
  pixels: Pixels,
): Promise<{ ours: ArrayLike<number>; values: ArrayLike<number>; ms?: number }> {
  const sources = [pixels, ...(spec.extras?.(pixels) ?? [])];
  const images = sources.map((source) => upload(context, source));
  try {
    const ours = await read(callOf(spec, images[0], images.slice(1))() as GpuImage);
    return {
      ours,
      ...(spec.opencv ? await runOpenCv(spec.opencv, sources) : { values: spec.reference!(pixels) }),
    };
  } finally {
    for (const image of images) image.dispose();
  }
}

export async function measureOp(spec: OpCase, settings: Settings, bench: Bench, row: Row): Promise<void> {
  const { name, format } = spec;
  const { size, peer, opencl, input } = settings;
  const ms = await timeOurs(spec, settings, bench, row);
  if (opencl) {
    await timeOpenCl({ name, format, ...size }).then(
      (openClMs) => openClMs && Object.assign(row, { openClMs, speedUp: openClMs / ms }),
      (error: Error) => (row.error = `OpenCL: ${error.message}`),
    );
  }
  const pixels = peer
    ? bench.inputs.whole(size, format).pixels
    : generate(CHECK_SIZE, parseFormat(format), input);
  const both = await runBoth(spec, bench, pixels);
  if (peer) row.openCvJsMs = both.ms;
  row.note = compare(both.ours, both.values, spec);
}

function summarise(rows: Row[]): string {
  const headline = OP_CASES.filter(({ aside }) => !aside).map(({ name }) => name);
  const passed = rows.filter(({ name, error }) => !error && headline.includes(name as string));
  const ratios = passed.flatMap(({ speedUp }) => (speedUp ? [Number(speedUp)] : []));
  if (ratios.length === 0) return '';
  const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  return `Speed-up over OpenCL: geometric mean ${geometricMean(ratios).toFixed(2)}, from ${range}, over ${ratios.length} of ${headline.length} ops.`;
}

/** The headline ops beside a plain copy and their peers. */
export function opsSuite(settings: Settings): Suite {
  const { size, input, opencl, peer } = settings;
  if (opencl && input !== 'noise') throw new Error('--opencl compares on noise only');
  return {
    title: `Ops at ${sizeName(size)}, on ${input}`,
    columns: {
      name: 'Op',
      ms: 'wgcv, ms',
      hostUs: 'Host, µs',
      ...(opencl && { openClMs: 'OpenCL, ms', speedUp: 'OpenCL / wgcv' }),
      ...(peer && { openCvJsMs: 'opencv.js, ms' }),
    },
    cases: [
      {
        label: { name: 'copy c4' },
        always: true,
        async measure({ context, inputs }, row) {
          Object.assign(row, await timeCopy(context, inputs.whole(size, 'u8c4').images));
        },
      },
      ...OP_CASES.map((spec) => ({
        label: { name: spec.name },
        measure: (bench: Bench, row: Row) => measureOp(spec, settings, bench, row),
      })),
    ],
    summarise,
  };
}
