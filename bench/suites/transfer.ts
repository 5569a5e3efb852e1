import { createContext, gaussianBlur, read } from 'wgcv';
import { upload, type Input } from '../page/inputs.ts';
import { generate, parseFormat } from '../page/pixels.ts';
import { sizeName, type Bench, type Case, type Row, type Settings, type Suite } from '../page/suite.ts';
import { bestOf, timeCalls } from '../page/timing.ts';

const RUNS = 5;
const SMALL = { width: 64, height: 64 };

/** On a new device, with a kernel size that no other case compiles. The browser's adapter is already up. */
async function firstResult(_: Bench, row: Row): Promise<void> {
  const pixels = generate(SMALL, parseFormat('picture'), 'noise');
  const start = performance.now();
  const context = await createContext();
  try {
    row.note = `createContext took ${(performance.now() - start).toFixed(1)} ms`;
    await read(gaussianBlur(upload(context, pixels), { ksize: 7 }));
    row.ms = performance.now() - start;
  } finally {
    context.dispose();
  }
}

async function warmOp({ context, inputs }: Bench, row: Row): Promise<void> {
  const calls = inputs.whole(SMALL, 'u8c4').images.map((image) => () => gaussianBlur(image, { ksize: 5 }));
  // The first timing gives the JavaScript engine time to optimise.
  await timeCalls(context, calls);
  Object.assign(row, await timeCalls(context, calls));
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
      { label: { name: `warm gaussianBlur 5 × 5 at ${sizeName(SMALL)}` }, measure: warmOp },
    ],
  };
}
