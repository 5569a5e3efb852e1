import { createContext, gaussianBlur, read, warmUp } from 'wgcv';
import { upload, type Input } from '../page/inputs.ts';
import { generate, parseFormat } from '../page/pixels.ts';
import { sizeName, type Bench, type Case, type Row, type Settings, type Suite } from '../page/suite.ts';
import { bestOf, timeHost } from '../page/timing.ts';
import { opCase } from './ops-cases.ts';
import { callOf } from './ops.ts';

const RUNS = 5;
const SMALL = { width: 64, height: 64 };

const WARM_OPS = [
  'threshold c1',
  'lut c4',
  'gaussianBlur 5 × 5 c4',
  'gaussianBlur 19 × 19 c4',
  'resize linear × 0.37 c4',
  'resize lanczos3 × 0.37 c4',
  'warpAffine c4',
];

/** On a new device, with a kernel size that no other case compiles. The adapter is asked for beforehand. */
async function firstResult(_: Bench, row: Row): Promise<void> {
  const pixels = generate(SMALL, parseFormat('opaque'), 'noise');
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  const gpu = { requestAdapter: () => Promise.resolve(adapter) } as GPU;
  const start = performance.now();
  const context = await createContext({ gpu });
  try {
    const opened = performance.now();
    const blurred = gaussianBlur(upload(context, pixels), { ksize: 7 });
    await warmUp(blurred);
    const compiled = performance.now();
    await read(blurred);
    const end = performance.now();
    row.ms = end - start;
    row.note = Object.entries({ device: opened - start, compile: compiled - opened, run: end - compiled })
      .map(([part, ms]) => `${part} ${ms.toFixed(1)} ms`)
      .join(', ');
  } finally {
    context.dispose();
  }
}

function warmOp(name: string): Case {
  const spec = opCase(name);
  return {
    label: { name: `warm ${name} at ${sizeName(SMALL)}` },
    async measure({ context, inputs }, row) {
      const calls = inputs.whole(SMALL, spec.format).images.map((image) => callOf(spec, image));
      Object.assign(row, await timeHost(context, calls));
    },
  };
}

/** What a job costs besides its kernels. */
export function transferSuite({ size }: Settings): Suite {
  function transfer(name: string, prepare: (input: Input, bench: Bench) => () => Promise<unknown>): Case {
    return {
      label: { name },
      async measure(bench, row) {
        const input = bench.inputs.whole(size, 'u8c4');
        await bench.context.finish();
        const ms = await bestOf(RUNS, prepare(input, bench));
        Object.assign(row, { ms, gbPerSecond: input.pixels.data.byteLength / ms / 1e6 });
      },
    };
  }

  return {
    title: `Transfers of ${sizeName(size)} u8c4, and fixed costs`,
    columns: { name: 'Case', ms: 'ms', gbPerSecond: 'GB/s', hostUs: 'Host, µs' },
    cases: [
      { label: { name: 'createContext to first result' }, measure: firstResult },
      transfer('fromArray', ({ pixels }, { context }) => async () => {
        const image = upload(context, pixels);
        await context.finish();
        image.dispose();
      }),
      transfer(
        'read, new array',
        ({ images }) =>
          () =>
            read(images[0]),
      ),
      transfer('read, into', ({ images, pixels }) => {
        const into = pixels.data.slice();
        return () => read(images[0], { into });
      }),
      ...WARM_OPS.map(warmOp),
    ],
  };
}
