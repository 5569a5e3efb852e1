import { expect, test, vi } from 'vitest';
import { convertTo, explain, fromArray, lut3d, parseCube, read } from 'wgcv';
import { clamp, saturate } from '../../src/core/format.ts';
import { context, newContext, tiled } from '../support/context.ts';
import { download, expectClose, failure, generate, infoOf, noise, random, upload } from '../support/host.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { sweep } from '../support/sweep.ts';

function identity(size) {
  const data = new Float32Array(3 * size ** 3);
  for (let entry = 0; entry < size ** 3; entry++) {
    data[3 * entry] = (entry % size) / (size - 1);
    data[3 * entry + 1] = (Math.floor(entry / size) % size) / (size - 1);
    data[3 * entry + 2] = Math.floor(entry / size ** 2) / (size - 1);
  }
  return { size, data };
}

const scrambled = { size: 5, data: Float32Array.from({ length: 375 }, random(4)), domainMax: [1, 0.9, 1.2] };

function tetrahedral({ size, data, domainMax }, color) {
  const position = color.map((value, axis) => clamp(value / domainMax[axis], 0, 1) * (size - 1));
  const corner = position.map((value) => Math.min(Math.floor(value), size - 2));
  const part = position.map((value, axis) => value - corner[axis]);
  const entry = () => [0, 1, 2].map((n) => data[3 * (corner[0] + size * (corner[1] + size * corner[2])) + n]);
  let result = entry();
  for (const axis of [0, 1, 2].toSorted((a, b) => part[b] - part[a])) {
    const from = entry();
    corner[axis]++;
    const [to, sum] = [entry(), result];
    result = sum.map((value, n) => value + part[axis] * (to[n] - from[n]));
  }
  return result;
}

const input = (shape) =>
  noise({ ...shape, alpha: shape.channels === 4 }, 1, shape.depth === 'f32' ? [-0.1, 1.3] : undefined);

sweep(lut3d, {
  input,
  cases: [{ amount: 0.8 }],
  args: () => [scrambled],
  reference(host, { amount }) {
    const { white } = infoOf(host.depth);
    const data = host.data.slice();
    for (let start = 0; start < data.length; start += host.channels) {
      const color = [0, 1, 2].map((channel) => data[start + channel] / white);
      tetrahedral(scrambled, color).forEach((value, n) => {
        data[start + n] = saturate((color[n] + (value - color[n]) * amount) * white, host.depth);
      });
    }
    return { ...host, data };
  },
  tolerance: ({ depth }) => ({ within: depth === 'f32' ? 1e-5 : 1 }),
});

test.each(['u8', 'u16'])('an identity cube, or amount 0, changes no %s value', async (depth) => {
  const host = generate({ width: 256, height: 256, channels: 4, depth, alpha: true }, (x, y, channel) =>
    channel ? x * channel + y * 257 : x + 256 * y,
  );
  const image = upload(host);
  for (const size of [2, 17, 33]) expectClose(await download(lut3d(image, identity(size))), host);
  expectClose(await download(lut3d(image, scrambled, { amount: 0 })), host);
  image.dispose();
});

const pixel = (on = context) =>
  fromArray(on, Uint8Array.of(51, 102, 255), { width: 1, height: 1, channels: 3 });

test('a 1D table works alone, and as a shaper', async () => {
  const curve = 'LUT_1D_SIZE 3\nLUT_1D_INPUT_RANGE 0 0.8\n';
  const rows = '0 0 0\n0.8 0.2 0\n1 1 0.6\n';
  expect([...(await read(lut3d(pixel(), parseCube(curve + rows))))]).toEqual([102, 51, 153]);
  const lattice = identity(2)
    .data.join(' ')
    .replace(/(\S+ ){3}/g, '$&\n');
  const both = parseCube(`${curve}LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 3\n${rows}${lattice}`);
  expect([...(await read(lut3d(pixel(), both)))]).toEqual([34, 17, 51]);
});

test('fuses, and uploads a table once', async () => {
  const [image, cube] = [pixel(), identity(33)];
  expect(explain(convertTo(lut3d(lut3d(image, cube), scrambled), { depth: 'f32' }))).toHaveLength(1);
  const writes = vi.spyOn(context.device.queue, 'writeBuffer');
  for (const amount of [0.1, 0.5, 1]) await read(lut3d(image, { ...cube }, { amount }));
  expect(writes.mock.calls.filter((call) => call[2].byteLength === 16 * 33 ** 3)).toHaveLength(1);
  writes.mockRestore();
});

test.runIf(FULL_MATRIX)('size 256 works at default limits', async () => {
  const own = await newContext({ limits: { maxStorageBufferBindingSize: 2 ** 27, maxBufferSize: 2 ** 28 } });
  expect([...(await read(lut3d(pixel(own), identity(256))))]).toEqual([51, 102, 255]);
  own.dispose();
});

test('a table larger than a binding is refused', async () => {
  await expect(read(lut3d(pixel(tiled), identity(33)))).rejects.toThrow(failure('limit'));
});

test.each([
  [undefined, 'argument', /cube must be from parseCube/],
  ['LUT_3D_SIZE 2', 'argument', /cube must be from parseCube/],
  [{ size: 2, data: [1] }, 'argument', /cube.data must be 24 numbers/],
  [{ size: 257, data: [] }, 'limit', /cube.size/],
  [{ size: 2, data: new Float32Array(24).fill(NaN, 7) }, 'argument', /data\[7\]/],
  [{ ...scrambled, dimensions: 2 }, 'argument', /dimensions/],
  [{ ...scrambled, domainMin: [1, 0, 0] }, 'argument', /domainMax must be above/],
  [{ ...scrambled, shaper: { size: 2, data: [0] } }, 'argument', /shaper.data/],
])('a hand-made cube is checked: %#', (cube: any, code, message) => {
  expect(() => lut3d(pixel(), cube)).toThrow(failure(code, message));
});

test.each([Float32Array, Array])(
  'takes up a change to a cube’s data, and leaves earlier recipes alone',
  async (Type: any) => {
    const image = upload({ data: Uint8Array.of(10, 20, 30), width: 1, height: 1, channels: 3, depth: 'u8' });
    const cube = { size: 17, data: new Type(3 * 17 ** 3).fill(0.2) };
    const before = lut3d(image, cube);
    await read(before);
    cube.data.fill(0.4);
    const after = lut3d(image, cube);
    expect(await read([before, after])).toEqual([Uint8Array.of(51, 51, 51), Uint8Array.of(102, 102, 102)]);
  },
);
