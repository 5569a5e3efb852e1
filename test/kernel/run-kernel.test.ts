import { expect, it } from 'vitest';
import { crop, gaussianBlur, read, runKernel } from 'wgcv';
import { context, newContext, tiled } from '../support/context.ts';
import { failure, noise, upload, uploadFramed } from '../support/host.ts';
import { FULL_MATRIX } from '../support/platform.ts';

const kernel = (body, head = '') =>
  `#include <wgcv>\n${head}\n@compute fn main(@builtin(global_invocation_id) id: vec3u) {\nlet at = vec3i(id);\n${body}\n}`;
const COPY = kernel('dst_store3(at, src_load3(at));');
const copy = (src, options = {}): Promise<any> =>
  runKernel(src.context, {
    source: COPY,
    args: { src, dst: { like: src } },
    global: [src.width, src.height, src.slices],
    ...options,
  });
const grey = noise({ width: 37, height: 9, channels: 1, depth: 'u8' });
const blobOf = (text) => URL.createObjectURL(new Blob([text]));

const formats = ['u8', 'i8', 'u16', 'i16', 'i32', 'f32'].flatMap((depth, index) =>
  (FULL_MATRIX ? [1, 2, 3, 4] : [[3, 1, 3, 2, 1, 4][index]]).map((channels) => ({ depth, channels })),
);

it.each(formats)('loads a crop and stores single pixels in $depth × $channels', async (format) => {
  const host = noise({ width: 37, height: 9, ...format });
  expect(await read((await copy(uploadFramed(host).image)).outputs.dst)).toEqual(host.data);
});

it('takes volumes, recipes, and a crop of an image that is stored in bands', async () => {
  const volume = noise({ ...grey, slices: 3 });
  const large = upload(noise({ ...grey, width: 400, height: 400 }), tiled);
  const part = crop(large, { x: 3, y: 150, width: 41, height: 30 });
  for (const src of [upload(volume), gaussianBlur(upload(grey), { ksize: 3 }), part]) {
    expect(await read((await copy(src)).outputs.dst)).toEqual(await read(src));
  }
  await expect(copy(large)).rejects.toThrow(failure('limit', /^runKernel: args.src takes 160000 bytes/));
});

it('starts outputs as zeros or as a copy, and leaves the original alone', async () => {
  const src = upload(grey);
  upload(grey).dispose();
  const { outputs } = await runKernel(context, {
    source: kernel('if (at.x == 0) { a_store3(at, vec4i(300)); b_store3(at, vec4i(-1)); }'),
    args: { a: { like: src }, b: { copyOf: src } },
    global: 1,
  });
  expect(await read([outputs.a, outputs.b, src])).toEqual([
    grey.data.map((_, i) => (i ? 0 : 255)),
    grey.data.map((value, i) => (i ? value : 0)),
    grey.data,
  ]);
});

it('passes scalars, vectors, arrays and constants', async () => {
  const table = new Int8Array([-7]);
  const values = 'args.a, args.b.y, f32(args.c.z), f32(args.d), f32(table[0]), f32(R), f32(FAST), G';
  const running = runKernel(context, {
    source: kernel(
      `dst_store3(at, vec4f(array(${values})[min(at.x, 7)]));`,
      'override R: i32; override FAST = false; @id(4) override G = 1.0; override UNUSED = 1;',
    ),
    constants: '-D R=-3 -DFAST -D G=0.5f -D UNUSED=2',
    args: {
      a: 1.5,
      b: { f32: [2, 3] },
      dst: { width: 8, height: 1, depth: 'f32' },
      c: { i32: [4, 5, -6] },
      table,
      d: true,
    },
    global: 8,
  });
  table[0] = 0;
  expect([...(await read((await running).outputs.dst))]).toEqual([1.5, 3, -6, 1, -7, -3, 1, 0.5]);
});

it('pins its inputs and keeps its turn while files load, and compiles once', async () => {
  const own = await newContext();
  const source = [
    new URL(blobOf(`\uFEFF/* a /* b */ c */\r\n${kernel('move_one(at);')}`)),
    'fn move_one(at: vec3i) { dst_store3(at, src_load3(at)); }',
  ];
  const src = upload(grey, own);
  const running = copy(src, { source });
  src.dispose();
  await own.finish();
  expect(own.stats().dispatches).toBe(1);
  const { dst } = (await running).outputs;
  URL.revokeObjectURL(String(source[0]));
  const again = (await copy(dst, { source, wait: true })).outputs.dst;
  expect(await read(again)).toEqual(grey.data);
  expect(own.stats().pipelines).toBe(1);
  for (const image of [dst, again]) image.dispose();
  expect(own.stats().liveBytes).toBe(0);
  own.dispose();
});

it('only compiles without global', async () => {
  const own = await newContext();
  const source = `@group(0) @binding(1) var<storage, read_write> dst: array<i32>;
    const SIDE = 4u; @compute @workgroup_size(SIDE) fn main(@builtin(global_invocation_id) id: vec3u) { dst[id.x] = 1; }`;
  expect(await runKernel(own, { source })).toEqual({ outputs: {} });
  expect(own.stats()).toMatchObject({ pipelines: 1, dispatches: 0 });
  const { outputs } = await runKernel(own, {
    source,
    args: { dst: { width: 9, height: 1, depth: 'i32' } },
    global: 5,
  });
  expect([...(await read(outputs.dst))]).toEqual([1, 1, 1, 1, 1, 1, 1, 1, 0]);
  expect(own.stats().pipelines).toBe(1);
  own.dispose();
});

it('explains each failure, leaks nothing and goes on', async () => {
  const own = await newContext();
  const src = upload(grey, own);
  const { liveBytes } = own.stats();
  const gone = blobOf('');
  URL.revokeObjectURL(gone);
  const sized = (size) => COPY.replace('@compute', `@compute @workgroup_size(${size})`);
  for (const [options, code, message] of [
    [
      { source: [COPY, { file: 'mine.wgsl', code: '\nfn f() {\n  oops();\n}' }] },
      'compile',
      /mine\.wgsl:3: .*oops/,
    ],
    [{ source: kernel('oops();') }, 'compile', /source:5: .*oops/],
    [{ source: gone }, 'decode', /^runKernel: could not load the source blob:/],
    [{ source: 'data:text/html,<p>' }, 'decode', /HTML page/],
    [{ source: 3 }, 'argument', /source must be/],
    [{ channels: 2, depth: 'u8' }, 'compile', /no entry point 'main_C2_D0'.*: main$/],
    [{ constants: { RADIUS: 3 } }, 'argument', /unknown constant 'RADIUS'/],
    [{ constants: '-O2' }, 'argument', /constants must be/],
    [{ source: `override R = 1;\n${COPY}`, constants: { R: 1.5 } }, 'argument', /R must be a whole/],
    [{ local: [64, 64] }, 'limit', /workgroup of 64 × 64 × 1/],
    [{ source: sized('64, 64') }, 'limit', /workgroup of 64 × 64 × 1/],
    [{ source: sized('8'), local: 4 }, 'argument', /@workgroup_size\(8\)/],
    [{ global: 2 ** 30 }, 'limit', /global must be/],
    [{ global: [0, 1] }, 'argument', /global must be/],
    [{ args: { 'a-b': 1 } }, 'argument', /identifier/],
    [{ args: { a: { i32: 0.5 } } }, 'argument', /args.a must be a whole/],
    [{ args: { a: upload(grey) } }, 'argument', /different context/],
    [{ args: { src, dst: { copyOf: src } }, signal: undefined, entryPoint: 'other' }, 'compile', /other/],
  ] as const) {
    await expect(copy(src, options)).rejects.toThrow(failure(code, message));
    expect(own.stats().liveBytes).toBe(liveBytes);
  }
  expect(await read((await copy(src)).outputs.dst)).toEqual(grey.data);
  src.dispose();
  await expect(copy(src)).rejects.toThrow(failure('disposed'));
  expect(own.stats().liveBytes).toBe(liveBytes);
  own.dispose();
});
