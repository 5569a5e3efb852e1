import { createContext, regionGrow, type GpuImage } from 'wgcv';
import { upload } from '../page/inputs.ts';
import { sizeName, type Bench, type Case, type Settings, type Size, type Suite } from '../page/suite.ts';
import { timeCalls } from '../page/timing.ts';
import { opCase, type OpCase } from './ops-cases.ts';
import { callOf } from './ops.ts';

type Spec = Pick<OpCase, 'op' | 'args'>;
/** Gives the milliseconds of a call. */
type Timer = (bench: Bench, size: Size) => Promise<number>;

const TILED_LIMITS = { maxStorageBufferBindingSize: 32 * 2 ** 20 };

const withOptions = (op: string, options: object = {}): Spec => ({ op, args: () => [options] });

const AVERAGING: Record<string, Spec> = {
  'gaussianBlur 5 × 5': opCase('gaussianBlur 5 × 5 c4'),
  'gaussianBlur 19 × 19': opCase('gaussianBlur 19 × 19 c4'),
  'blur 15 × 15': opCase('blur 15 × 15 c4'),
  'resize linear': opCase('resize linear × 0.37 c4'),
  'resize lanczos3': opCase('resize lanczos3 × 0.37 c4'),
  warpAffine: opCase('warpAffine c4'),
  'medianBlur 3': opCase('medianBlur 3 c4'),
  'bilateralFilter d 9': opCase('bilateralFilter d 9 c3'),
  pyrDown: { op: 'pyrDown', args: () => [] },
};

function whole(spec: Spec, format = 'u8c4'): Timer {
  return async ({ context, inputs }, size) => {
    const calls = inputs.whole(size, format).images.map((image) => callOf(spec, image));
    return (await timeCalls(context, calls)).ms;
  };
}

function tiled(spec: Spec): Timer {
  return async (bench, size) => {
    const context = await createContext({ device: bench.context.device, limits: TILED_LIMITS });
    try {
      const { pixels, images } = bench.inputs.whole(size, 'u8c4');
      return (
        await timeCalls(
          context,
          images.map(() => callOf(spec, upload(context, pixels))),
        )
      ).ms;
    } finally {
      context.dispose();
    }
  };
}

/** With walls, one corridor a pixel wide winds through every other row. */
function grow(walls: boolean): Timer {
  return async ({ context }, { width, height }) => {
    const data = new Uint8Array(width * height).fill(255);
    for (let y = walls ? 1 : height; y < height; y += 2) {
      data.fill(0, y * width, (y + 1) * width);
      data[y * width + (y % 4 === 1 ? width - 1 : 0)] = 255;
    }
    const image = upload(context, { data, width, height, channels: 1 }) as GpuImage<'u8', 1>;
    try {
      const call = (): unknown =>
        regionGrow(image, { seeds: [{ x: 0, y: 0 }], min: 128, max: 255, connectivity: 4 });
      return (await timeCalls(context, [call])).ms;
    } finally {
      image.dispose();
    }
  };
}

function sized(op: string, options: object, format?: string): Timer {
  return whole(withOptions(op, options), format);
}

/** Its weights are not a product of a row and a column. */
function filter2D(ksize: number): Timer {
  const kernel = Array.from({ length: ksize ** 2 }, (_, index) => (1 + Math.sin(index ** 2)) / ksize ** 2);
  return sized('filter2D', { kernel, ksize });
}

/** What pictures, large windows and the general paths cost beside the plain case. */
export function ratiosSuite({ size, input }: Settings): Suite {
  function ratio(name: string, timer: Timer, base: string, baseTimer: Timer): Case {
    return {
      label: { name, base },
      async measure(bench, row) {
        const baseMs = (row.baseMs = await baseTimer(bench, size));
        const ms = await timer(bench, size);
        Object.assign(row, { ms, ratio: ms / baseMs });
      },
    };
  }

  return {
    title: `Ratios at ${sizeName(size)}, on ${input}`,
    columns: { name: 'Case', ms: 'ms', base: 'Against', baseMs: 'Its ms', ratio: 'Ratio' },
    cases: [
      ...Object.entries(AVERAGING).flatMap(([name, spec]) => [
        ratio(`${name}, opaque picture`, whole(spec, 'opaque'), 'plain RGBA', whole(spec)),
        ratio(`${name}, translucent picture`, whole(spec, 'picture'), 'plain RGBA', whole(spec)),
      ]),
      ...['u8c4', 'u8c1'].flatMap((format) => [
        ...['blur', 'dilate'].map((op) =>
          ratio(
            `${op} 101 ${format}`,
            sized(op, { ksize: 101 }, format),
            'size 15',
            sized(op, { ksize: 15 }, format),
          ),
        ),
        ratio(
          `gaussianBlur sigma 50 ${format}`,
          sized('gaussianBlur', { sigma: 50 }, format),
          'sigma 3',
          sized('gaussianBlur', { sigma: 3 }, format),
        ),
      ]),
      ratio(
        'dilate ellipse 15',
        sized('dilate', { ksize: 15, shape: 'ellipse' }),
        'rectangle',
        sized('dilate', { ksize: 15 }),
      ),
      ratio('filter2D 15 × 15', filter2D(15), '5 × 5', filter2D(5)),
      ...['gaussianBlur 19 × 19', 'blur 15 × 15', 'warpAffine'].map((name) =>
        ratio(`${name}, 32 MiB bindings`, tiled(AVERAGING[name]), 'whole', whole(AVERAGING[name])),
      ),
      ratio('medianBlur 15', sized('medianBlur', { ksize: 15 }), 'size 5', sized('medianBlur', { ksize: 5 })),
      ratio('regionGrow, one-pixel maze', grow(true), 'open field', grow(false)),
    ],
  };
}
