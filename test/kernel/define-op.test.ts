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

it('makes an image from nothing', async () => {
  const ramp = defineOp({
    name: 'ramp',
    args: { context: { type: 'context' } },
    params: { width: { type: 'i32' } },
    output: ({ width }) => ({ width, height: 2, depth: 'f32' }),
    wgsl: 'fn pixel(at: vec2i) -> vec4f { return vec4f(f32(at.x + at.y * dst_size().x)); }',
  });
  expect([...(await read(ramp(context, { width: 3 })))]).toEqual([0, 1, 2, 3, 4, 5]);
});

it.each(['all', 'by tile'])('changes the size, and samples an image of another: %s', async (how) => {
  const twice = ({ x, y, width, height }) => ({ x: 2 * x, y: 2 * y, width: 2 * width, height: 2 * height });
  const halved = defineOp({
    name: 'halved',
    args: { image: { type: 'image' }, gains: { type: 'image' } },
    samples: { image: how === 'all' ? 'all' : twice, gains: 'all' },
    border: 'wrap',
    output: ({ image }) => ({ width: image.width >> 1, height: image.height >> 1 }),
    wgsl: `fn pixel(at: vec2i) -> vec4f {
      return image_linear(vec2f(2 * at) + 0.5) * gains_pixel(at).x + f32(gains_size().x);
    }`,
  });
  const host = generate({ width: 220, height: 180, channels: 1, depth: 'f32' }, (x, y) => x + 8 * y);
  const gains = generate({ width: 2, height: 1, channels: 1, depth: 'u8' }, (x) => x + 1);
  const expected = generate(
    { ...host, width: 110, height: 90 },
    (x, y) => (2 * x + 16 * y + 4.5) * ((x % 2) + 1) + 2,
  );
  for (const on of [context, tiled])
    expect(await read(halved(upload(host, on), upload(gains, on)))).toEqual(expected.data);
});

it('refuses an image of another size that is not sampled', () => {
  const wider = defineOp({ name: 'wider', output: { width: 9 }, wgsl });
  expect(() => wider(upload(picture([[[1, 2, 3, 4]]])))).toThrow(failure('argument', /listed in samples/));
});

it.each([
  'modulo',
  'RUN',
  'fold',
  'map',
  'store',
  'main',
  'uniforms',
  'View',
  'dst_saturate',
  'in0_sample',
  'clamp',
  'image_size',
])('lets a user declare %s', async (name) => {
  const declarations = [`fn ${name}() -> f32 { return 5; }`, `const ${name} = 5.0;`];
  for (const [index, declaration] of declarations.entries()) {
    const op = defineOp({
      name: 'mine',
      reach: 1,
      border: 'wrap',
      params: { gain: { type: 'f32', default: 2 } },
      wgsl: `${declaration}
          fn pixel(color: vec4f, at: vec2i) -> vec4f { return image_pixel(at + 1) * params.gain + ${name}${index ? '' : '()'}; }`,
    });
    expect([...(await read(op(op(upload(picture([[[1, 2, 3, 4]]]))))))]).toEqual([19, 23, 27, 4]);
  }
});

it('lets a user’s variables have our names', async () => {
  const op = defineOp({
    name: 'locals',
    params: { gain: { type: 'f32', default: 2 } },
    wgsl: `struct Own { lift: f32, params: vec2f }
      fn lifted(params: Own) -> f32 { return params.lift + params.params.y; }
      fn pixel(color: vec4f, at: vec2i) -> vec4f {
        let uniforms = params.gain;
        let map = lifted(Own(1, vec2f(2)));
        return color * uniforms * params.gain + map;
      }`,
  });
  expect([...(await read(op(upload(picture([[[1, 2, 3, 4]]])))))]).toEqual([7, 11, 15, 4]);
});

const HEAD = '// mine\nfn pixel(color: vec4f, at: vec2i)';
it.each([
  [
    'a missing brace',
    `${HEAD} -> vec4f {\n  if (at.x > 0) {\n    return color;\n  return color;\n}`,
    /mine:3: .*never closed/,
  ],
  ['a missing last brace', `${HEAD} -> vec4f {\n  return color;\n`, /mine:2: .*never closed/],
  ['a brace too many', `${HEAD} -> vec4f {\n  return color;\n}\n}`, /mine:5: .*closes nothing/],
  [
    'a wrong return type',
    `${HEAD} -> vec3f {\n  return color.rgb;\n}`,
    /mine:2: pixel must be declared as .*-> vec4f/,
  ],
  [
    'a wrong value',
    `${HEAD} -> vec4f {\n  return color.rgb * params.gain;\n}`,
    /mine:[23]: [^]*(params\.gain;|fn pixel)/,
  ],
  ['no reach', `${HEAD} -> vec4f {\n  return image_pixel(at + 1);\n}`, /mine:3: image_pixel .*reach/],
  [
    'a misspelt option',
    `${HEAD} -> vec4f {\n  return color * params.gian;\n}`,
    /mine:3: .*params.gian; the op has image, gain/,
  ],
  [
    'a bad call',
    `fn half(x: f32) -> f32 { return x / 2; }${HEAD} -> vec4f {\n  return half(color);\n}`,
    /mine:[123]: /,
  ],
])('reports %s on the user’s line and in their words', async (_, text, message) => {
  const op = defineOp({ name: 'mine', params: { gain: { type: 'f32', default: 1 } }, wgsl: text });
  const error = await read(threshold(op(upload(picture([[[1, 2, 3, 4]]]))), { thresh: 1 })).catch(
    (reason) => reason,
  );
  expect(error).toEqual(failure('compile', message));
  expect(error.message).not.toMatch(/wgcv_|_step\d|uniforms|generated|dst_saturate/);
});
