import { adjust, createContext, crop, fill, gaussianBlur, keep, unsharpMask, type GpuImage } from 'wgcv';
import { sizeName, type Case, type Row, type Size, type Suite } from '../page/suite.ts';
import { timeCalls } from '../page/timing.ts';

const MIB = 2 ** 20;
const DEFAULT_LIMITS = { maxStorageBufferBindingSize: 128 * MIB, maxBufferSize: 256 * MIB };
const VIEW = { width: 512, height: 512 };
const MP_48 = { width: 8000, height: 6000 };
const SIZES = [
  { width: 4000, height: 3000 },
  { width: 6000, height: 4000 },
  MP_48,
  { width: 12000, height: 8000 },
  { width: 12000, height: 10000 },
];

function chain(image: GpuImage<'u8', 4>): GpuImage {
  return unsharpMask(gaussianBlur(adjust(image, { exposure: 0.3 }), { ksize: 5 }), { sigma: 1, amount: 0.5 });
}

/** Each case has a context of its own, so that the peak is that of the case. */
function scaleCase(name: string, size: Size, edit: (image: GpuImage<'u8', 4>) => GpuImage): Case {
  return {
    label: { name, size: sizeName(size) },
    async measure(bench, row: Row) {
      const context = await createContext({ device: bench.context.device, limits: DEFAULT_LIMITS });
      try {
        const source = keep(
          fill(context, { ...size, channels: 4, depth: 'u8', value: [200, 120, 40, 255], alpha: true }),
        );
        const { ms } = await timeCalls(context, [() => edit(source)]);
        const { width, height } = edit(source);
        const { peakBytes, liveBytes } = context.stats();
        Object.assign(row, {
          ms,
          msPerMp: (ms * 1e6) / (width * height),
          peakMib: peakBytes / MIB,
          workingMib: (peakBytes - liveBytes - 4 * width * height) / MIB,
        });
      } finally {
        context.dispose();
      }
    },
  };
}

/** How time and memory grow with the image. */
export function scaleSuite(): Suite {
  return {
    title: 'adjust, gaussianBlur and unsharpMask, with default limits and budget',
    columns: {
      name: 'Case',
      size: 'Source',
      ms: 'ms',
      msPerMp: 'ms / MP',
      peakMib: 'Peak, MiB',
      workingMib: 'Less source and result, MiB',
    },
    cases: [
      ...SIZES.map((size) => scaleCase(`${(size.width * size.height) / 1e6} MP`, size, chain)),
      scaleCase('512 × 512 photo', VIEW, chain),
      scaleCase('512 × 512 view of 48 MP', MP_48, (image) =>
        crop(chain(image), { x: 3001, y: 2001, ...VIEW }),
      ),
    ],
  };
}
