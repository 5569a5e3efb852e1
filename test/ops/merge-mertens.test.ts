import { describe, expect, it } from 'vitest';
import { fill, mergeMertens } from 'wgcv';
import { context, tiled } from '../support/context.ts';
import {
  download,
  expectClose,
  failure,
  generate,
  infoOf,
  noise,
  uploadFramed,
  type Host,
} from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { DEFAULT_BUDGET, MIB, planOn } from '../support/planning.ts';
import { FULL_MATRIX } from '../support/platform.ts';

const PICTURE = { depth: 'u8', channels: 4, alpha: true };
const LEVEL = 1 / 255;

/** A scene that brightens to the right, shot at several exposures. Noise gives every pixel some contrast. */
function bracket(shape, gains = [0.4, 1, 2.2]): Host[] {
  const { white } = infoOf(shape.depth);
  const { data } = noise({ ...shape, depth: 'f32' }, 1, [0, 0.1]);
  return gains.map((gain) =>
    generate(shape, (x, y, channel) => {
      if (channel === 3) return white;
      const light = 0.1 + 0.04 * channel + (0.3 * x) / shape.width + 0.03 * Math.sin(y / 9);
      return white * Math.min(gain * (light + data[(y * shape.width + x) * shape.channels + channel]), 1);
    }),
  );
}

/** OpenCV takes one or three channels, with white at 255. */
function reference(shots: Host[], { contrast = 1, saturation = 1, exposure = 1 }): Host {
  const [{ width, channels }] = shots;
  const colors = Math.min(channels, 3);
  const scaled = shots.map((shot) =>
    generate(
      { ...shot, depth: 'f32', channels: colors },
      (x, y, channel) => shot.data[(y * width + x) * channels + channel] * (255 / infoOf(shot.depth).white),
    ),
  );
  const { data } = opencv(scaled, (dst, ...mats) => {
    const [merger, list] = [new cv.MergeMertens(contrast, saturation, exposure), new cv.MatVector()];
    for (const mat of mats) list.push_back(mat);
    merger.process1(list, dst);
    merger.delete();
    list.delete();
  });
  return generate({ ...shots[0], depth: 'f32' }, (x, y, channel) =>
    channel === 3 ? 1 : data[(y * width + x) * colors + channel],
  );
}

/** The shots are unaligned crops, and are disposed as soon as the result is asked for. */
function merged(shots: Host[], options = {}, on = context): Promise<Host> {
  const uploads = shots.map((shot) => uploadFramed(shot, on));
  const images = uploads.map(({ image }) => image);
  const result = download(mergeMertens(images, options));
  for (const { owner } of uploads) owner.dispose();
  return result;
}

/** Makes some pixels transparent, over a colour that must not show. */
function hiding(shot: Host, isHidden: (x: number, y: number) => boolean, color = 0): Host {
  return generate(shot, (x, y, channel) => {
    if (!isHidden(x, y)) return shot.data[(y * shot.width + x) * 4 + channel];
    return channel === 3 ? 0 : color;
  });
}

/** With the edges that aligning the first and last shots would leave. */
const askew = ([dark, middle, bright]: Host[], color: number): Host[] => [
  hiding(dark, (x, y) => x < 3 + y / 16, color),
  middle,
  hiding(bright, (x, y) => y > 58 - x / 30, color),
];

describe('mergeMertens', () => {
  const formats = [
    PICTURE,
    { depth: 'u8', channels: 3 },
    { depth: 'u16', channels: 1 },
    { depth: 'f32', channels: 4 },
  ].slice(0, FULL_MATRIX ? undefined : 1);

  it.each(formats)('agrees with OpenCV on $depth × $channels', async (format) => {
    for (const [width, height, options] of [
      [67, 35, {}],
      [32, 48, { contrast: 0.5, saturation: 2, exposure: 0 }],
      [21, 18, { contrast: 0, saturation: 0, exposure: 1.5 }],
      [3, 5, {}],
      [1, 1, { contrast: 0 }],
    ] as const) {
      const shots = bracket({ ...format, width, height });
      const label = `${width} × ${height}`;
      expectClose(await merged(shots, options), reference(shots, options), { within: 0.05 * LEVEL }, label);
    }
  });

  it.runIf(FULL_MATRIX)('gives the same in tiles, from five shots', async () => {
    const shots = bracket({ ...PICTURE, width: 181, height: 131 }, [0.3, 0.6, 1, 1.5, 2.2]);
    const whole = await merged(shots);
    expectClose(whole, reference(shots, {}), { within: 0.05 * LEVEL });
    expectClose(await merged(shots, {}, tiled), whole, { within: 1e-6 });
  });

  it('takes no notice of the colour under transparent edges', async () => {
    const shots = bracket({ ...PICTURE, width: 96, height: 64 });
    expectClose(await merged(askew(shots, 255)), await merged(askew(shots, 0)));
  });

  it('leaves neither a fringe nor a seam along those edges', async () => {
    const shape = { ...PICTURE, width: 96, height: 64 };
    const shots = [60, 120, 190].map((grey) =>
      generate(shape, (_x, _y, channel) => (channel < 3 ? grey : 255)),
    );
    const { data } = await merged(askew(shots, 0));
    const red = (x, y) => data[4 * (y * shape.width + x)];
    const steps = generate({ width: 95, height: 63, channels: 1, depth: 'f32' }, (x, y) =>
      Math.max(Math.abs(red(x + 1, y) - red(x, y)), Math.abs(red(x, y + 1) - red(x, y))),
    );
    expect(Math.max(...steps.data)).toBeLessThan(LEVEL);
    expect(Math.abs(red(0, 32) - ((60 + 120 + 190) / 3) * LEVEL)).toBeLessThan(10 * LEVEL);
  });

  it('is transparent only where every shot is, and keeps its colour up to there', async () => {
    const shape = { ...PICTURE, width: 40, height: 33 };
    const color = [200, 120, 40, 128];
    const flat = generate(shape, (_x, _y, channel) => color[channel]);
    const shots = [hiding(flat, (x) => x < 25), hiding(flat, (_, y) => y < 20), hiding(flat, () => true)];
    const expected = generate({ ...shape, depth: 'f32' }, (x, y, channel) =>
      x < 25 && y < 20 ? 0 : color[channel] * LEVEL,
    );
    expectClose(await merged(shots), expected, { within: 1e-5 });
  });

  it.runIf(FULL_MATRIX)('gives one shot back as it is, whatever its alpha', async () => {
    const shot = noise({ ...PICTURE, width: 23, height: 17 }, 1, [1, 256]);
    const expected = {
      ...shot,
      depth: 'f32',
      data: Float32Array.from<number>(shot.data, (value) => value * LEVEL),
    };
    expectClose(await merged([shot]), expected, { within: 1e-5 });
  });

  it.runIf(FULL_MATRIX)('fits five shots of 24 MP into the default budget', async () => {
    // One source stands for all five, so the memory of the other four comes off the budget.
    const memoryBudget = DEFAULT_BUDGET - 4 * 96 * MIB;
    const shape = { width: 6000, height: 4000, alpha: true };
    const plan = await planOn(shape, (shot) => mergeMertens(Array(5).fill(shot)), { memoryBudget });
    expect(plan.largestBinding).toBeLessThanOrEqual(128 * MIB);
    expect(plan.dispatches).toBeLessThan(5000);
  });

  it('refuses no shots, and shots that differ in size or kind', () => {
    const shape = { width: 8, height: 8, channels: 4, alpha: true } as const;
    const beside = (changes) => () =>
      mergeMertens([fill(context, shape), fill(context, { ...shape, ...changes })]);
    expect(() => mergeMertens([])).toThrow(failure('argument', /^mergeMertens: images must be an array/));
    expect(beside({ width: 9 })).toThrow(failure('argument', /images\[1\] .* same size/));
    expect(beside({ channels: 3, alpha: false })).toThrow(failure('argument', /same channels/));
    expect(beside({ alpha: false })).toThrow(failure('argument', /with alpha/));
    expect(beside({ colorSpace: 'display-p3' })).toThrow(failure('argument', /colorSpace/));
    expect(beside({ depth: 'i16' })).toThrow(failure('unsupported', /depth/));
  });
});
