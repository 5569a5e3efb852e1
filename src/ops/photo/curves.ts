import wgsl from '../../../shaders/photo/curves.wgsl';
import lookUp from '../../../shaders/pixel/lut.wgsl';
import { checkParam } from '../../core/check.ts';
import { defineOp } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import type { GpuImage } from '../../core/image.ts';
import { i32, type Code } from '../../core/step.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, retouch, type PhotoOp } from './retouch.ts';
import { follow, monotoneKnots, type Knot } from './spline.ts';

const MAX_POINTS = 256;
/** Closer inputs are the same input to an f32. */
const LEAST_GAP = 1e-6;

/** Gives no knots for a curve that changes nothing. */
function parseCurve(given: readonly (readonly number[])[], name: string, image: GpuImage): Knot[] {
  if (name !== 'rgb' && image.channels === 1) throw mustBe(name, 'left out on one channel (use rgb)', given);
  if (!Array.isArray(given) || given.length < 2) throw mustBe(name, 'two or more [in, out] points', given);
  checkParam({ type: 'u32', limit: MAX_POINTS }, given.length, `${name}.length`);
  const points = Array.from(
    given,
    (point, index) =>
      checkParam({ type: 'numbers', length: 2, min: 0, max: 1 }, point, `${name}[${index}]`) as number[],
  ).toSorted((a, b) => a[0] - b[0]);
  const repeated = points.find(([x], index) => index > 0 && x - points[index - 1][0] < LEAST_GAP);
  if (repeated) throw mustBe(`each input of ${name}`, 'different', repeated[0]);
  const identity = points.at(-1)![0] - points[0][0] === 1 && points.every(([x, y]) => x === y);
  return identity ? [] : monotoneKnots(points);
}

type Curve = { type: 'custom'; optional: true; parse: typeof parseCurve; help: string };

/* @__NO_SIDE_EFFECTS__ */
function curve(channel: string): Curve {
  return {
    type: 'custom',
    optional: true,
    parse: parseCurve,
    help: `The curve for ${channel}, as an array of two or more [in, out] points, where 0 is black and 1 is white.`,
  };
}

const params = { rgb: curve('all colours'), r: curve('red'), g: curve('green'), b: curve('blue') };

/** Bytes have few enough levels to look up. The fourth plane leaves a fourth channel as it is. */
function byTable(own: Knot[][], shared: Knot[]): Code {
  const table = new Uint8ClampedArray(4 * 256);
  for (let level = 0; level < 256; level++) {
    const plain = follow(shared, level / 255);
    for (let channel = 0; channel < 3; channel++) {
      const knots = own[channel];
      table[channel * 256 + level] =
        255 * (knots.length > 0 ? follow(shared, follow(knots, level / 255)) : plain);
    }
    table[3 * 256 + level] = level;
  }
  return { wgsl: lookUp, constants: { PLANES: 4 }, data: { entries: new Uint32Array(table.buffer) } };
}

function byKnots(all: Knot[][]): Code {
  let count = 0;
  const ends = all.map((knots) => (count += knots.length));
  // A binding cannot be empty, so one spare knot follows.
  const vectors = new Float32Array(4 * count + 4);
  vectors.set(all.flat(2));
  const uniforms = { starts: i32(0, ...ends.slice(0, 3)), ends: i32(...ends) };
  return { wgsl, uniforms, data: { knots: { vectors } }, cost: 8 };
}

export const curves: PhotoOp<typeof params> = defineOp({
  name: 'curves',
  help: 'Changes tones along smooth curves. The r, g and b curves apply first, and then the rgb curve.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  volumes: true,
  params,
  example: (image) => [
    image,
    {
      rgb: [
        [0, 0],
        [0.25, 0.2],
        [0.75, 0.8],
        [1, 1],
      ],
    },
  ],
  build({ image, rgb = [], r = [], g = [], b = [] }) {
    const all = [r, g, b, rgb];
    const neutral = all.every((knots) => knots.length === 0);
    return retouch('curves', image, neutral, image.depth === 'u8' ? byTable(all, rgb) : byKnots(all));
  },
});
