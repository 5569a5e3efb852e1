import { describe, expect, it } from 'vitest';
import { cache, crop, explain, fill, heal, inpaint, keep, read, strokeMask, warmUp } from 'wgcv';
import { context, newContext } from '../support/context.ts';
import { expectNothingHeld, testContext } from '../support/faults.ts';
import {
  download,
  expectClose,
  failure,
  generate,
  infoOf,
  random,
  upload,
  type Host,
} from '../support/host.ts';
import { unitNoise } from '../support/photo.ts';
import { FULL_MATRIX } from '../support/platform.ts';

const GREY = { width: 150, height: 110, depth: 'u8', channels: 1 };
const maskOf = (size, covers): Host =>
  generate({ width: size.width, height: size.height, depth: 'u8', channels: 1 }, (x, y) =>
    covers(x, y) ? 255 : 0,
  );
const disc = (size, cx, cy, radius) => maskOf(size, (x, y) => Math.hypot(x - cx, y - cy) < radius);
const HOLE = disc(GREY, 60, 55, 22);

/** The image with `value` wherever the mask covers. */
const spoilt = (image: Host, mask: Host, value: number): Host => ({
  ...image,
  data: image.data.map((own, index) => (mask.data[Math.floor(index / image.channels)] ? value : own)),
});
const inside = (image: Host, mask: Host): number[] => [...image.data].filter((_, index) => mask.data[index]);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const deviation = (values: number[]) =>
  Math.sqrt(mean(values.map((value) => value ** 2)) - mean(values) ** 2);

async function mend(op, image: Host, mask: Host, options?, on = context): Promise<Host> {
  const images = [image, mask].map((host) => upload(host, on));
  try {
    return await download(op(...images, options));
  } finally {
    for (const each of images) each.dispose();
  }
}

/** Poisson's equation in doubles, by over-relaxation until it has settled. */
function healedExactly(image: Host, mask: Host, { x: right, y: down }): Host {
  const { width, height, channels, data } = image;
  const shift = (down * width + right) * channels;
  const covered = [...data.keys()].filter((index) => mask.data[Math.floor(index / channels)]);
  const field = Float64Array.from(data, (value, index) => value - (data[index + shift] ?? 0));
  const around = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => (y * width + x) * channels)).filter(Boolean);
  for (let round = 0; round < 2 * height; round++) {
    for (const index of covered)
      field[index] += 1.8 * (mean(around.map((step) => field[index + step])) - field[index]);
  }
  const healed = Float64Array.from(data);
  for (const index of covered) healed[index] = data[index + shift] + field[index];
  return { ...image, data: healed };
}

const FORMATS = FULL_MATRIX
  ? ['u8', 'u16', 'f32'].flatMap((depth) => [1, 2, 3, 4].map((channels) => ({ depth, channels })))
  : [{ depth: 'u8', channels: 1 }];

describe.each([
  ['heal', heal, { offset: { x: 50, y: 3 } }],
  ['inpaint', inpaint, {}],
])('%s', (name, op: any, options) => {
  it.each(FORMATS)('removes a blot from $depth × $channels, and changes nothing else', async (format) => {
    const { white } = infoOf(format.depth);
    const clean = generate(
      { ...GREY, ...format },
      (x, y, c) => (white * (30 + 20 * c + x / 2 + y / 3)) / 255,
    );
    const result = await mend(op, spoilt(clean, HOLE, white), HOLE, options);
    expectClose(result, clean, { within: (3 * white) / 255 });
    expect(spoilt(result, HOLE, 0).data).toEqual(spoilt(clean, HOLE, 0).data);
  });

  it('gives the same every time, whatever the mask covers', async () => {
    const image = unitNoise({ ...GREY, depth: FULL_MATRIX ? 'f32' : 'u8' });
    const first = await mend(op, image, HOLE, options);
    expect((await mend(op, spoilt(image, HOLE, NaN), HOLE, options)).data).toEqual(first.data);
  });

  it('changes nothing for an empty mask', async () => {
    const image = unitNoise(GREY);
    expect(
      (
        await mend(
          op,
          image,
          maskOf(GREY, () => false),
          options,
        )
      ).data,
    ).toEqual(image.data);
  });

  it('says so when the mask leaves nothing, also through keep', async () => {
    const full = fill(context, { ...GREY, value: 255 } as any);
    const refusal = failure('argument', new RegExp(`^${name}: .*nothing to copy from`));
    await expect(read(op(full, full, options))).rejects.toThrow(refusal);
    const kept = keep(op(full, full, options));
    await expect(read(kept)).rejects.toThrow(refusal);
    kept.dispose();
  });

  it('fills from a single clear pixel', async () => {
    const flat = generate(GREY, () => 77);
    const mask = maskOf(GREY, (x, y) => x !== 3 || y !== 100);
    expectClose(await mend(op, name === 'heal' ? flat : spoilt(flat, mask, 0), mask, options), flat);
  });

  it('lets its inputs be disposed once the work is asked for, and leaks nothing', async () => {
    const own = await testContext();
    const host = unitNoise(GREY);
    const [image, mask] = [host, HOLE].map((each) => upload(each, own));
    const cached = cache(mask);
    const mended = op(op(image, cached, options), mask, options);
    const [kept, reading] = [keep(mended), read(mended)];
    for (const each of [image, mask, cached]) each.dispose();
    const twice = await mend(op, await mend(op, host, HOLE, options), HOLE, options);
    expect([await read(kept), await reading]).toEqual([twice.data, twice.data]);
    kept.dispose();
    await expectNothingHeld(own);
  });

  it.runIf(FULL_MATRIX)('lets no hidden colour through, and keeps a picture opaque', async () => {
    const shape = { ...GREY, channels: 4, alpha: true };
    const stripes = generate(shape, (_, y, c) => (y % 8 < 4 ? [200, 0, 0, 255] : [0, 255, 0, 0])[c]);
    const { data } = await mend(op, spoilt(stripes, HOLE, 255), HOLE, options);
    expect(data.filter((green, index) => index % 4 === 1 && green > 0 && data[index + 2] > 0)).toHaveLength(
      0,
    );
    const opaque = generate(shape, (x, y, c) => (c === 3 ? 255 : (x * y) % 251));
    const result = await mend(op, opaque, HOLE, options);
    expect(new Set(result.data.filter((_, index) => index % 4 === 3))).toEqual(new Set([255]));
  });

  it.runIf(FULL_MATRIX)('gives the same in a crop, and where the image is in bands', async () => {
    const size = { width: 1500, height: 1400 };
    const image = unitNoise({ ...size, depth: 'f32', channels: 4 });
    const mask = maskOf(size, (x, y) => [20, 690, 1380].some((at) => Math.hypot(x - at, y - at) < 9));
    const whole = await mend(op, image, mask, options);
    const banded = await newContext({ limits: { maxStorageBufferBindingSize: 2 ** 22 } });
    expectClose(await mend(op, image, mask, options, banded), whole);
    banded.dispose();
    const part = { x: 685, y: 0, width: 30, height: 1400 };
    const cropped = await mend((...given) => crop(op(...given), part), image, mask, options);
    expectClose(
      cropped,
      generate(cropped, (x, y, c) => whole.data[(y * size.width + x + part.x) * 4 + c]),
    );
  });

  it.runIf(FULL_MATRIX)("costs by the mask's area, on 100 MP", async () => {
    const workFor = async (width, height, spots) => {
      const photo = fill(context, { width, height, channels: 4, value: 9 });
      const strokes = spots.map(([x, y]) => ({ points: [{ x, y }], radius: 30 }));
      const mended = op(photo, strokeMask(photo, { strokes }), options);
      await warmUp(mended);
      const searching = explain(mended).filter(({ steps }) => steps.length === 1 && steps[0] === name);
      return searching.reduce(
        (sum, { tile }) => sum + (tile.width <= 1024 ? tile.width * tile.height : 0),
        0,
      );
    };
    const near = await workFor(1100, 800, [
      [200, 200],
      [808, 600],
    ]);
    expect(near).toBeGreaterThan(0);
    expect(
      await workFor(12240, 8176, [
        [200, 200],
        [11_848, 7800],
      ]),
    ).toBeLessThan(1.2 * near);
  });
});

describe('heal', () => {
  const offset = { x: 55, y: -9 };

  it("is within 2 levels of Poisson's equation", async () => {
    const next = random(4);
    const image = generate(GREY, (x, y) => 120 + 50 * Math.sin(x / 23) * Math.cos(y / 17) + 30 * next());
    expectClose(await mend(heal, image, HOLE, { offset }), healedExactly(image, HOLE, offset), { within: 2 });
  });

  it('lets the image show through a soft mask', async () => {
    const image = spoilt(
      generate(GREY, () => 100),
      HOLE,
      200,
    );
    const soft = { ...HOLE, data: HOLE.data.map((value) => value / 5) };
    expect(new Set(inside(await mend(heal, image, soft, { offset }), HOLE))).toEqual(new Set([180]));
  });

  it('refuses an offset that leaves the image', async () => {
    await expect(mend(heal, unitNoise(GREY), HOLE, { offset: { x: 0, y: 200 } })).rejects.toThrow(
      failure('argument', /^heal: offset .*nothing to copy from/),
    );
  });
});

describe('inpaint', () => {
  it('continues a horizon, and the grain on each side of it', async () => {
    const next = random(2);
    const clean = generate(GREY, (_, y) => (y < 52 ? 200 : 40 + 60 * next()));
    const result = await mend(inpaint, spoilt(clean, HOLE, 0), HOLE);
    const [sky, ground] = [(y) => y < 51, (y) => y > 52].map((side) =>
      inside(
        result,
        maskOf(GREY, (x, y) => side(y) && HOLE.data[y * GREY.width + x]),
      ),
    );
    expect(Math.min(...sky)).toBeGreaterThan(190);
    expect(Math.max(...ground)).toBeLessThan(120);
    expect(deviation(ground)).toBeGreaterThan(0.8 * (60 / Math.sqrt(12)));
  });

  it('continues a pattern exactly', async () => {
    const tiles = generate(GREY, (x, y) => (x % 12 < 3 || y % 10 < 2 ? 220 : 70));
    expectClose(await mend(inpaint, spoilt(tiles, HOLE, 0), HOLE), tiles, { within: 2 });
  });

  it('fills otherwise for another seed', async () => {
    const [first, second] = await Promise.all(
      [0, 1].map((seed) => mend(inpaint, unitNoise(GREY), HOLE, { seed })),
    );
    expect(second.data).not.toEqual(first.data);
  });

  it.runIf(FULL_MATRIX)(
    'keeps texture in a hole too large to search at full size, and in a wire beside it',
    async () => {
      const size = { width: 1700, height: 1400 };
      const next = random(3);
      const clean = generate({ ...GREY, ...size }, () => 100 + 60 * next());
      const masks = [disc(size, 850, 700, 330), maskOf(size, (x) => x === 41)];
      const both = maskOf(size, (x, y) => masks.some(({ data }) => data[y * size.width + x]));
      const result = await mend(inpaint, spoilt(clean, both, 0), both);
      for (const mask of masks) {
        expect(Math.abs(mean(inside(result, mask)) - 130)).toBeLessThan(4);
        expect(deviation(inside(result, mask))).toBeGreaterThan(0.7 * (60 / Math.sqrt(12)));
      }
    },
  );
});
