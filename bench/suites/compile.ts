// What a user waits for the first time: each op's compiling, with its usual options and at the ends of their ranges.
import { createContext, warmUp, WgcvError, type GpuImage } from 'wgcv';
import { ops, type RegisteredOp } from 'wgcv/registry';
import { upload } from '../page/inputs.ts';
import { generate, parseFormat } from '../page/pixels.ts';
import type { Case, Row, Settings, Suite } from '../page/suite.ts';
import { bestOf, imagesIn, runOnce } from '../page/timing.ts';
import { formatsFor } from './registry.ts';

const SIZE = { width: 256, height: 192 };
const NUMERIC = new Set(['f32', 'i32', 'u32', 'pair', 'size']);

interface Compiled {
  readonly label: string;
  readonly ms: number;
}

/** The modules that a device compiles while something runs. */
async function compiledBy(device: GPUDevice, run: () => Promise<unknown>): Promise<Compiled[]> {
  const compiled: Compiled[] = [];
  const compile = device.createComputePipelineAsync.bind(device);
  device.createComputePipelineAsync = async (descriptor): Promise<GPUComputePipeline> => {
    const start = performance.now();
    const pipeline = await compile(descriptor);
    compiled.push({ label: pipeline.label, ms: performance.now() - start });
    return pipeline;
  };
  await run().finally(() => (device.createComputePipelineAsync = compile));
  return compiled;
}

/** Each numeric option at its ends. An op that reads back must run to be compiled, so it is spared its limits. */
function endsOf({ params, resolves }: RegisteredOp): [string, number][] {
  return Object.entries(params)
    .filter(([, { type }]) => NUMERIC.has(type))
    .flatMap(([name, { min, max, limit, slider }]) =>
      [min, slider?.[1], max ?? (resolves ? undefined : limit)].flatMap((end): [string, number][] =>
        end === undefined ? [] : [[name, end]],
      ),
    );
}

async function compileWith(op: RegisteredOp, image: GpuImage, changes: object): Promise<void> {
  const args = op.example(image);
  const count = Object.keys(op.args).length;
  try {
    const options = { ...(args[count] as object | undefined), ...changes };
    await warmUp(imagesIn(await op.call(...args.slice(0, count), options)));
  } catch (error) {
    // One option's end may not go with the others, or with so small an image.
    if (!(error instanceof WgcvError && ['argument', 'limit', 'unsupported'].includes(error.code)))
      throw error;
  }
}

function compileCase(op: RegisteredOp, format: string): Case {
  return {
    label: { name: op.name, format },
    async measure(_bench, row) {
      // A new device has compiled nothing.
      const context = await createContext();
      try {
        const image = upload(context, generate(SIZE, parseFormat(format), 'photo'));
        await runOnce(() => image);
        const run = (): Promise<void> => runOnce(() => op.call(...op.example(image)));
        const usual = await compiledBy(context.device, async () => (row.firstMs = await bestOf(1, run)));
        row.modules = usual.length;
        row.slowestMs = Math.max(0, ...usual.map(({ ms }) => ms));
        for (const [name, end] of endsOf(op)) {
          for (const { ms } of await compiledBy(context.device, () =>
            compileWith(op, image, { [name]: end }),
          ))
            if (ms > Number(row.endMs ?? 0)) Object.assign(row, { endMs: ms, end: `${name} ${end}` });
        }
      } finally {
        context.dispose();
      }
    },
  };
}

function summarise(rows: Row[]): string {
  const times = rows.flatMap(({ firstMs }) => (firstMs ? [Number(firstMs)] : [])).toSorted((a, b) => a - b);
  if (times.length === 0) return '';
  const [median, longest] = [times[times.length >> 1], times.at(-1)!].map((ms) => ms.toFixed());
  return `An op's first run takes ${median} ms at the median, and ${longest} ms at most.`;
}

export function compileSuite({ formats }: Settings): Suite {
  return {
    title: 'First runs, compiling included',
    columns: {
      name: 'Op',
      format: 'Format',
      firstMs: 'First run, ms',
      modules: 'Modules',
      slowestMs: 'Slowest module, ms',
      endMs: 'Slowest at an end, ms',
      end: 'That end',
    },
    cases: Object.values(ops).flatMap((op) =>
      formatsFor(op, formats).map((format) => compileCase(op, format)),
    ),
    summarise,
  };
}
