import { describe, expect, it } from 'vitest';
import { explain } from 'wgcv';
import { ALL_CHANNELS, ALL_DEPTHS } from '../../src/core/format.ts';
import { context, SMALL_BINDING, tiled } from './context.ts';
import {
  download,
  expectClose,
  failure,
  infoOf,
  noise,
  upload,
  uploadFramed,
  type Host,
  type Tolerance,
} from './host.ts';
import { FULL_MATRIX } from './platform.ts';

export interface Sweep {
  /** Tells several sweeps of one op apart. */
  title?: string;
  /** Options objects, or a function of the input that gives as many for every size. Borders are added. */
  cases?: object[] | ((input: Host) => object[]);
  /** The input for a shape. Noise by default. */
  input?: (shape: Omit<Host, 'data'>) => Host;
  /** The arguments between the image and the options. A Host among them, or among the options, is uploaded. */
  args?: (input: Host, options: any) => unknown[];
  /** The right result: an image, or several in an array or object, as the op gives them. */
  reference: (input: Host, options: any, ...args: any[]) => any;
  tolerance?: Tolerance | ((input: Host, options: any) => Tolerance);
  /** Replace the default odd sizes. */
  sizes?: [number, number][];
  /** Narrow what the definition allows. */
  depths?: string[];
  channels?: number[];
  /** The op needs the whole image in one binding, so it must refuse one that is larger. */
  whole?: boolean;
}

const SIZES: [number, number][] = [
  [67, 35],
  [1, 1],
  [3, 5],
  [130, 9],
];

const isHost = (value): value is Host => ArrayBuffer.isView(value?.data) && 'depth' in value;
const imagesIn = (result): any[] => ('depth' in result ? [result] : Object.values(result));

/** Calls the op with every Host uploaded, whole or as an unaligned crop, and downloads the results. */
async function run(op, args: unknown[], on, framed: boolean): Promise<Host[]> {
  const owners: any[] = [];
  const send = (value) => {
    if (Array.isArray(value)) return value.map(send);
    if (value?.constructor === Object && !isHost(value)) {
      return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, send(each)]));
    }
    if (!isHost(value)) return value;
    const { owner, image } = framed
      ? uploadFramed(value, on)
      : { owner: upload(value, on), image: undefined };
    owners.push(owner);
    return image ?? owner;
  };
  try {
    const results = imagesIn(op(...args.map(send)));
    if (on === tiled) {
      const largest = Math.max(0, ...explain(results).flatMap((pass) => pass.bindings));
      expect(largest).toBeLessThanOrEqual(SMALL_BINDING);
    }
    return await Promise.all(results.map(download));
  } finally {
    for (const owner of owners) owner.dispose();
  }
}

/**
 * Checks an op against a reference for each depth and channel count in its definition: at odd sizes, on an
 * unaligned crop, and in tiles. Borders take turns, and the first variant gets them all. SwiftShader compiles
 * slowly, so there each case runs on one variant.
 */
export function sweep(op, spec: Sweep) {
  const { definition } = op;
  const { input = noise, reference, sizes = SIZES, cases = [{}], tolerance } = spec;
  const { depths = definition.depths, channels: counts = definition.channels } = spec;
  const borders = definition.params.border?.values;
  const variants = depths.flatMap((depth) => counts.toReversed().map((channels) => ({ depth, channels })));
  const casesFor = (host) => (typeof cases === 'function' ? cases(host) : cases);

  async function check(variant, index: number, border: object) {
    const prepare = ([width, height]) => {
      const host = input({ ...variant, width, height });
      const options = { ...border, ...casesFor(host)[index] };
      const args = spec.args?.(host, options) ?? [];
      const label = `${width} × ${height} ${JSON.stringify(options, (_, value) => (isHost(value) ? 'image' : value))}`;
      const compare = (results: Host[], note: string) => {
        const expected = imagesIn(reference(host, options, ...args));
        const allowed = typeof tolerance === 'function' ? tolerance(host, options) : tolerance;
        expect(results).toHaveLength(expected.length);
        results.forEach((result, n) => expectClose(result, expected[n], allowed, label + note));
      };
      return { call: [host, ...args, options], label, compare };
    };
    for (const size of sizes) {
      const { call, compare } = prepare(size);
      compare(await run(op, call, context, false), '');
      if (size === sizes[0]) compare(await run(op, call, context, true), ' cropped');
    }

    const pixels = (2.3 * SMALL_BINDING) / (infoOf(variant.depth).bytes * variant.channels);
    const width = Math.round(Math.sqrt(pixels) * 1.2) | 1;
    const { call, label, compare } = prepare([width, Math.ceil(pixels / width)]);
    const whole = await run(op, call, context, false);
    compare(whole, '');
    if (spec.whole)
      return expect(run(op, call, tiled, true)).rejects.toThrow(failure('limit', /largest size/));
    (await run(op, call, tiled, true)).forEach((result, n) =>
      expectClose(result, whole[n], {}, `${label} tiled`),
    );
  }

  describe(spec.title ? `${definition.name}, ${spec.title}` : definition.name, () => {
    variants.forEach((variant, place) => {
      const count = casesFor(input({ ...variant, width: sizes[0][0], height: sizes[0][1] })).length;
      const all = Array.from({ length: count }, (_, index) => index);
      const chosen = FULL_MATRIX ? all : all.filter((index) => (index * 7) % variants.length === place);
      if (chosen.length === 0) return;
      it(`${variant.depth} × ${variant.channels}`, async () => {
        for (const index of chosen) {
          const turn = borders?.[(place + index) % borders.length];
          for (const border of borders && FULL_MATRIX && place === 0 ? borders : [turn]) {
            await check(variant, index, border ? { border } : {});
          }
        }
      });
    });

    const refused = ALL_DEPTHS.flatMap((depth) =>
      ALL_CHANNELS.map((channels) => ({ depth, channels })),
    ).filter(
      ({ depth, channels }) => !definition.depths.includes(depth) || !definition.channels.includes(channels),
    );
    if (refused.length === 0) return;
    it('refuses other depths and channel counts', () => {
      for (const variant of refused) {
        const image = upload(noise({ ...variant, width: 4, height: 4 }));
        expect(() => op(image)).toThrow(failure('unsupported', new RegExp(`^${definition.name}: `)));
        image.dispose();
      }
    });
  });
}
