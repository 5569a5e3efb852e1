import { read, type GpuImage } from 'wgcv';
import { compare } from '../page/compare.ts';
import { upload } from '../page/inputs.ts';
import { runOpenCv } from '../page/opencv.ts';
import { sizeName, type Case, type Settings, type Size, type Suite } from '../page/suite.ts';
import { bestOf } from '../page/timing.ts';
import { opCase } from './ops-cases.ts';
import { callOf } from './ops.ts';

const RUNS = 5;
const SMALL = { width: 256, height: 256 };
const LIGHT = ['threshold c1', 'resize linear × 0.37 c4'];
const HEAVY = [
  'gaussianBlur 19 × 19 c4',
  'bilateralFilter d 9 c3',
  'medianBlur 3 c4',
  'warpAffine c4',
  'warpPerspective c4',
];

function roundtrip(name: string, size: Size): Case {
  const spec = opCase(name);
  return {
    label: { name, size: sizeName(size) },
    async measure({ context, inputs }, row) {
      const { pixels } = inputs.whole(size, spec.format);
      async function trip(into?: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
        const image = upload(context, pixels);
        try {
          return await read(callOf(spec, image)() as GpuImage<'u8'>, { into });
        } finally {
          image.dispose();
        }
      }
      const ours = await trip();
      const ms = await bestOf(RUNS, () => trip(ours));
      const freshMs = await bestOf(RUNS, trip);
      Object.assign(row, { ms, freshMs });
      const peer = await runOpenCv(spec.opencv!, [pixels]);
      Object.assign(row, { openCvJsMs: peer.ms, speedUp: peer.ms / ms, freshSpeedUp: peer.ms / freshMs });
      row.note = `${compare(ours, peer.values, spec)}${peer.ms < ms ? '; the CPU wins' : ''}`;
    },
  };
}

/** From an array to an array, against opencv.js. */
export function roundtripSuite({ size }: Settings): Suite {
  return {
    title: 'fromArray, one op and read',
    columns: {
      name: 'Op',
      size: 'Size',
      ms: 'Reused array, ms',
      freshMs: 'New array, ms',
      openCvJsMs: 'opencv.js, ms',
      speedUp: 'Speed-up, reused',
      freshSpeedUp: 'Speed-up, new',
    },
    cases: [
      ...[...HEAVY, ...LIGHT].map((name) => roundtrip(name, size)),
      ...[...LIGHT, 'gaussianBlur 5 × 5 c4', 'warpAffine c4'].map((name) => roundtrip(name, SMALL)),
    ],
    summarise: () =>
      'A reused array is passed to `read` as `into`. opencv.js starts with its input already in a Mat.',
  };
}
