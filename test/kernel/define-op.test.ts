import { expect, it } from 'vitest';
import { defineOp, explain, read, threshold } from 'wgcv';
import { context, tiled } from '../support/context.ts';
import { failure, generate, noise, picture, upload } from '../support/host.ts';

const wgsl = 'fn pixel(color: vec4f, at: vec2i) -> vec4f { return color; }';

const shiftedSum = defineOp({
  name: 'shiftedSum',
  args: { a: { type: 'image' }, b: { type: 'image' } },
  params: {
    by: { type: 'size' },
    border: { type: 'enum', values: ['wrap', 'constant'] },
    borderValue: { type: 'perChannel', default: 7 },
  },
  reach: ({ by }) => by,
  output: { depth: 'i16' },
  wgsl: `fn pixel(a: vec4f, b: vec4f, at: vec2i) -> vec4f {
    return a_pixel(at + params.by) - b_pixel(at - params.by) + a + 2 * b;
  }`,
});

it.each(['wrap', 'constant'] as const)(
  'reads two images through a %s border, fused and in tiles',
  async (border) => {
    const [width, height] = [331, 250];
    const [a, b] = [1, 2].map((seed) => noise({ width, height, channels: 1, depth: 'u8' }, seed));
    const at = ({ data }, x, y) =>
      border === 'constant' && (x < 0 || y < 0 || x >= width || y >= height)
        ? 7
        : data[((y + height) % height) * width + ((x + width) % width)];
    const expected = generate({ ...a, depth: 'i16' }, (x, y) =>
      Math.max(0, at(a, x + 3, y + 2) - at(b, x - 3, y - 2) + at(a, x, y) + 2 * at(b, x, y)),
    );
    for (const where of [context, tiled]) {
      const sum = shiftedSum(upload(a, where), upload(b, where), { by: [3, 2], border });
      const result = threshold(sum, { thresh: 0, type: 'tozero' });
      if (where === context) expect(explain(result)).toHaveLength(1);
      expect((await read(result)).join()).toBe(expected.data.join());
    }
  },
);

it('gives WGSL every type of parameter, even under a reserved word', async () => {
  const op = defineOp({
    name: 'types',
    params: {
      type: { type: 'enum', values: ['hard', 'soft-light'] },
      taps: { type: 'enum', values: [3, 5] },
      on: { type: 'bool' },
      centre: { type: 'point' },
      weights: { type: 'numbers' },
    },
    wgsl: `fn pixel(color: vec4f, at: vec2i) -> vec4f {
      let chosen = select(0, params.taps, params.on && params.type == type_soft_light);
      return vec4f(f32(chosen), params.centre.y + f32(image_size().x), params.weights[5], 0);
    }`,
  });
  const options = {
    type: 'soft-light',
    taps: 5,
    on: true,
    centre: { x: 1, y: 2 },
    weights: [0, 0, 0, 0, 0, 9],
  } as const;
  const image = upload(picture([[[10, 20, 30, 40]]]));
  expect([...(await read(op(op(image, options), options)))]).toEqual([5, 3, 9, 40]);
});

it.each([
  [{ name: 'two words', wgsl }, /name must be a WGSL identifier/],
  [{}, /wgsl must be/],
  [{ wgsl: '// fn pixel(color: vec4f, at: vec2i)' }, /must define fn pixel/],
  [{ wgsl, args: { a: { type: 'image' }, b: { type: 'image' } } }, /other: vec4f/],
  [{ wgsl, params: { a: { type: 'float' } } }, /a.type must be 'f32'/],
  [{ wgsl, params: { 'a-b': { type: 'f32' } } }, /identifier/],
  [{ wgsl, params: { a: { type: 'enum' } } }, /a.values/],
  [{ wgsl, params: { a: { type: 'f32', min: 1, default: 0 } } }, /a.default/],
  [{ wgsl, params: { a: { type: 'f32', optional: true } } }, /a must always/],
  [{ wgsl, depths: ['f64'] }, /depths/],
  [{ wgsl, radius: 1 }, /unknown option 'radius'/],
  [{ wgsl, build: () => {} }, /cannot also have wgsl/],
])('refuses a bad definition: %#', (definition, message) => {
  expect(() => defineOp({ name: 'bad', ...definition } as any)).toThrow(failure('argument', message));
});
