import { afterAll, describe, expect, it } from 'vitest';
import { explain, fill, GpuImage, read } from 'wgcv';
import * as wgcv from 'wgcv';
import { ops } from 'wgcv/registry';
import { ALL_CHANNELS, ALL_DEPTHS } from '../../src/core/format.ts';
import { newContext } from '../support/context.ts';
import { failure, infoOf, noise, upload } from '../support/host.ts';
import { FULL_MATRIX } from '../support/platform.ts';

const context = await newContext();
afterAll(() => context.dispose());

/** For each numeric type of parameter, values that hold NaN. */
const WITH_NAN = {
  f32: [NaN],
  i32: [NaN],
  u32: [NaN],
  pair: [NaN, [1, NaN]],
  size: [NaN, [1, NaN]],
  perChannel: [NaN, [NaN, NaN, NaN, NaN]],
  numbers: [[NaN]],
  point: [{ x: 0, y: NaN }],
};
const WRONG_TYPES = ['1', 1n, { bogus: 1 }, ['1', '1'], () => 1];
const FORMATS = ALL_DEPTHS.flatMap((depth) => ALL_CHANNELS.map((channels) => ({ depth, channels })));

const blank = (shape): any => fill(context, { width: 7, height: 5, ...shape });
const imagesIn = (value): any[] =>
  value instanceof GpuImage ? [value] : Object.values(value ?? {}).filter((each) => each instanceof GpuImage);

// Other tests register ops of their own.
describe.each(Object.keys(ops).filter((name) => name in wgcv))('%s', (name) => {
  const { call, example, params, args, depths, channels, volumes, resolves, help } = ops[name];
  const count = Object.keys(args).length;
  const typical = { depth: depths[0], channels: channels.at(-1) };
  const takes = (format) => depths.includes(format.depth) && channels.includes(format.channels);

  /** An op that gives a promise rejects; all others must throw at once. */
  async function expectRefusal(given: unknown[], code: string, label: string, subject = '') {
    const expected = failure(code, new RegExp(`^${name}: .*${subject}`));
    if (resolves) await expect.soft(call(...given), label).rejects.toThrow(expected);
    else expect.soft(() => call(...given), label).toThrow(expected);
  }
  function withOption(option: string, value: unknown) {
    const given = example(blank(typical));
    return [...given.slice(0, count), { ...(given[count] as object), [option]: value }];
  }
  const withImage = (image) => [
    name.startsWith('merge') ? [image] : image,
    ...example(blank(typical)).slice(1),
  ];

  it('has help, as has each option and each argument after the first', () => {
    expect(help).toMatch(/\w/);
    for (const [option, param] of [...Object.entries(args).slice(1), ...Object.entries(params)])
      expect.soft(param.help ?? '', option).toMatch(/\w/);
  });

  it('refuses bad arguments', async () => {
    await expectRefusal(withOption('bogus', 1), 'argument', 'unknown option', 'bogus');
    for (const [index, { optional }] of Object.values(args).entries()) {
      const missing = optional ? [] : [undefined, null];
      for (const wrong of [...missing, 'photo.jpg', { width: 7, height: 5 }, Promise.resolve()]) {
        await expectRefusal(example(blank(typical)).with(index, wrong), 'argument', `argument ${index}`);
      }
    }
    for (const [option, { type }] of Object.entries(params)) {
      for (const wrong of [
        ...(WITH_NAN[type] ?? [NaN]),
        ...WRONG_TYPES,
        ...(type === 'bool' ? [] : [true]),
      ]) {
        await expectRefusal(withOption(option, wrong), 'argument', `${option}: ${String(wrong)}`, option);
      }
    }
  });

  it.runIf(name !== 'fill' && !(volumes && FORMATS.every(takes)))(
    'refuses images outside its definition',
    async () => {
      for (const format of FORMATS.filter((each) => !takes(each))) {
        await expectRefusal(withImage(blank(format)), 'unsupported', JSON.stringify(format));
      }
      if (!volumes)
        await expectRefusal(withImage(blank({ ...typical, slices: 3 })), 'unsupported', 'volume', 'slice');
    },
  );

  // These run as soon as they are called, so each accepted call costs a compile.
  if (resolves) {
    it.runIf(FULL_MATRIX)('answers for the smallest image, and for a volume if it takes one', async () => {
      for (const size of [{ width: 1, height: 1 }, { slices: volumes ? 3 : 1 }]) {
        const answer = await call(...example(blank({ ...typical, ...size })));
        // A blank image holds no page, and nothing to align by.
        expect(answer === undefined).toBe(name === 'findPage' || name === 'align');
      }
    });
    return;
  }

  it('gives new images in the same colour space, for every image in its definition', () => {
    const sizes = [{ width: 1, height: 1 }, {}, ...(volumes ? [{ slices: 3 }] : [])];
    const pictures = depths.map((depth) => ({ depth, channels: 4, alpha: true }));
    for (const format of [...FORMATS, ...pictures].filter(takes)) {
      for (const size of sizes) {
        const label = JSON.stringify({ ...format, ...size });
        const given = example(blank({ ...format, ...size, colorSpace: 'display-p3' }));
        const results = imagesIn(call(...given));
        expect(results.length, label).toBeGreaterThan(0);
        expect(explain(results).length, label).toBeGreaterThan(0);
        for (const result of results) {
          expect(given.flat().includes(result), label).toBe(false);
          expect(result.colorSpace, label).toBe(name === 'convertColorSpace' ? 'srgb' : 'display-p3');
        }
      }
    }
  });

  it.runIf(FULL_MATRIX && channels.includes(4))('calls a result opaque only if it is', async () => {
    const shape = { width: 21, height: 19, depth: depths[0], channels: 4, alpha: true };
    const { white, float } = infoOf(shape.depth);
    const translucent = upload(noise(shape, 1, float ? [0, 1] : undefined), context);
    const opaque = blank({ ...shape, value: [white / 4, white / 2, 0, white] });
    expect([translucent.opaque, opaque.opaque]).toEqual([false, true]);
    for (const source of [translucent, opaque]) {
      for (const result of imagesIn(call(...example(source))).filter((each) => each.opaque)) {
        const alphas = [...(await read(result))].filter((_, index) => index % 4 === 3);
        expect(new Set(alphas)).toEqual(new Set([infoOf(result.depth).white]));
      }
    }
  });
});
