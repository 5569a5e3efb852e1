import type { Channels } from 'wgcv';
import type { Settings, Size } from './suite.ts';

const DEPTHS = {
  u8: { Values: Uint8Array, white: 255 },
  u16: { Values: Uint16Array, white: 65535 },
  i16: { Values: Int16Array, white: 32767 },
  i32: { Values: Int32Array, white: 65535 },
  f32: { Values: Float32Array, white: 1 },
};

export interface Format {
  readonly depth: keyof typeof DEPTHS;
  readonly channels: Channels;
  readonly alpha: boolean;
  readonly opaque?: boolean;
}

/** An image in ordinary memory. */
export interface Pixels extends Size {
  readonly data: Uint8Array | Uint16Array | Int16Array | Int32Array | Float32Array;
  readonly channels: Channels;
  readonly alpha?: boolean;
}

export function parseFormat(name: string): Format {
  if (name === 'picture' || name === 'opaque')
    return { depth: 'u8', channels: 4, alpha: true, opaque: name === 'opaque' };
  const [, depth, channels] = /^(\w+)c([1-4])$/.exec(name) ?? [];
  if (!Object.hasOwn(DEPTHS, depth))
    throw new Error(`A format must be picture, opaque or look like u8c4, got '${name}'`);
  return { depth: depth as Format['depth'], channels: Number(channels) as Channels, alpha: false };
}

/** Shading at two scales, from 0.15 to 0.75 once two are summed, with hard edges at uneven distances. */
function shading(length: number, channels: number, phase: number): Float32Array {
  return Float32Array.from({ length: length * channels }, (_, index) => {
    const at = Math.floor(index / channels);
    const slow = Math.sin((7 * at) / length + phase + (index % channels));
    const edges = Math.sign(Math.sin(at / 61 + 2 * Math.sin(at / 173 + phase)));
    return 0.225 + 0.08 * slow + 0.02 * Math.sin(at / 9) + 0.05 * edges;
  });
}

/** Seeded noise, or something like a photo: smooth areas, edges and a little grain. It repeats after `period` rows. */
export function generate(
  { width, height }: Size,
  format: Format,
  kind: Settings['input'],
  period = height,
): Pixels {
  const { depth, channels, alpha } = format;
  const { Values, white } = DEPTHS[depth];
  const stride = width * channels;
  const data = new Values(stride * height);
  const [across, down] = [shading(width, channels, 0), shading(height, 1, 2)];
  const scale = depth === 'f32' ? white : white + 1;
  const [grain, shade] = kind === 'photo' ? [0.03 * scale, scale] : [scale, 0];
  let state = 0x2545f491;
  for (let y = 0; y < Math.min(height, period); y++) {
    for (let x = 0; x < stride; x++) {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      data[y * stride + x] = (state >>> 8) * 2 ** -24 * grain + (across[x] + down[y]) * shade;
    }
  }
  for (let y = period; y < height; y *= 2) data.copyWithin(y * stride, 0, y * stride);
  if (format.opaque) for (let index = 3; index < data.length; index += 4) data[index] = white;
  return { data, width, height, channels, alpha };
}
