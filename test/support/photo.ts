import { expect } from 'vitest';
import { context } from './context.ts';
import { download, generate, infoOf, noise, upload, type Host } from './host.ts';
import { saturate } from '../../src/core/format.ts';

export const unit = (value) => Math.min(Math.max(value, 0), 1);

/** Noise; floats reach a little past black and white. */
export const photoNoise = (shape) => noise(shape, 1, shape.depth === 'f32' ? [-0.1, 1.3] : undefined);

export const photoTolerance = ({ depth }) => ({ within: depth === 'f32' ? 3e-5 : 1 });

/** Applies `change([r, g, b], x, y)` in doubles, with white at 1. A fourth channel stays. */
export function mapColors(input: Host, change): Host {
  const { data, width, channels, depth } = input;
  const { white } = infoOf(depth);
  let color;
  return generate(input, (x, y, channel) => {
    const start = (y * width + x) * channels;
    if (channel === 3) return data[start + 3];
    if (channel === 0)
      color = change(
        [0, 1, 2].map((c) => data[start + (c % channels)] / white),
        x,
        y,
      );
    return saturate(color[channel] * white, depth);
  });
}

export async function apply(op, host: Host, options?): Promise<number[]> {
  const image = upload(host);
  const { data } = await download(op(image, options));
  image.dispose();
  return [...data];
}

/** On a picture: `neutral` changes no byte, and `moved` changes colour only and compiles nothing more. */
export async function expectNeutral(op, neutral, moved, depth = 'f32') {
  const host = { ...photoNoise({ width: 9, height: 7, channels: 4, depth }), alpha: true };
  if (depth === 'f32') host.data.set([-0, 1e30, -7.3]);
  expect(await apply(op, host, neutral)).toEqual([...host.data]);
  const { pipelines } = context.stats();
  const changed = await apply(op, host, moved);
  expect(context.stats().pipelines).toBe(pipelines);
  expect(changed).not.toEqual([...host.data]);
  expect(changed.filter((_, n) => n % 4 === 3)).toEqual([...host.data].filter((_, n) => n % 4 === 3));
}
