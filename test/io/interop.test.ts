import { describe, expect, it } from 'vitest';
import { convertScaleAbs, crop, fromBuffer, fromTexture, read, toBuffer, toTexture } from 'wgcv';
import { context, newContext, tiled } from '../support/context.ts';
import { download, expectClose, failure, generate, noise, upload } from '../support/host.ts';
import { gpu } from '../support/platform.ts';

const { device } = context;
const { STORAGE, COPY_SRC, COPY_DST, MAP_READ, VERTEX } = GPUBufferUsage;
const Texture = GPUTextureUsage;
const grey = { width: 16, height: 2, channels: 1, depth: 'u8' } as const;

function bufferOf(bytes: Uint8Array, usage: number) {
  const buffer = device.createBuffer({ size: bytes.length, usage, mappedAtCreation: true });
  new Uint8Array(buffer.getMappedRange()).set(bytes);
  buffer.unmap();
  return buffer;
}

function submit(record: (encoder: GPUCommandEncoder) => void) {
  const encoder = device.createCommandEncoder();
  record(encoder);
  device.queue.submit([encoder.finish()]);
}

async function bytesIn(buffer: GPUBuffer) {
  const staging = device.createBuffer({ size: buffer.size, usage: MAP_READ | COPY_DST });
  submit((encoder) => encoder.copyBufferToBuffer(buffer, 0, staging, 0, buffer.size));
  await staging.mapAsync(GPUMapMode.READ);
  return new Uint8Array(staging.getMappedRange().slice(0));
}

function clear(texture: GPUTexture, clearValue: number[]) {
  const attachment = { view: texture.createView(), loadOp: 'clear', storeOp: 'store', clearValue } as const;
  submit((encoder) => encoder.beginRenderPass({ colorAttachments: [attachment] }).end());
}

describe('buffers', () => {
  it.each([
    ['u8', 3, 1, 1, 0, 0, STORAGE],
    ['u8', 1, 1, 9, 1, 0, STORAGE],
    ['u8', 3, 211, 230, 0, 0, STORAGE],
    ['i16', 3, 65, 400, 263, 7, STORAGE],
    ['f64', 2, 16, 600, 8, 0, STORAGE],
    ['f32', 1, 63, 5, 4, 8, VERTEX],
    ['u8', 4, 4, 5, 0, 0, STORAGE],
    ['u8', 3, 5, 7, 0, 1, STORAGE],
  ])(
    '%s × %i, %i × %i, from byte %i with %i between rows',
    async (depth, channels, width, height, offset, gap, usage) => {
      const { data, ...shape } = noise({ depth, channels, width, height });
      const rowBytes = data.byteLength / height;
      const layout = { offset, bytesPerRow: rowBytes + gap };
      const blank = new Uint8Array((offset + layout.bytesPerRow * height + 7) & ~3).fill(0xab);
      const expected = blank.slice();
      for (let y = 0; y < height; y++) {
        expected.set(new Uint8Array(data.buffer, y * rowBytes, rowBytes), offset + y * layout.bytesPerRow);
      }
      for (const on of [context, tiled]) {
        const image = fromBuffer(on, bufferOf(expected, usage | COPY_SRC), { ...shape, ...layout });
        expectClose(await download(image), { ...shape, data });
        const into = bufferOf(blank, usage | COPY_SRC | COPY_DST);
        expect(await toBuffer(image, { into, ...layout })).toBe(into);
        expect((await bytesIn(into)).join()).toBe(expected.join());
        image.dispose();
      }
    },
  );

  it("wraps what a compute pass wrote, and never counts or destroys the caller's buffer", async () => {
    const buffer = device.createBuffer({ size: 32, usage: STORAGE | COPY_SRC });
    const code = `@group(0) @binding(0) var<storage, read_write> out: array<i32>;
      @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) { out[i] = -i32(i); }`;
    const compute = { module: device.createShaderModule({ code }) };
    const pipeline = device.createComputePipeline({ layout: 'auto', compute });
    const entries = [{ binding: 0, resource: { buffer } }];
    submit((encoder) => {
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroups(1);
      pass.end();
    });
    const own = await newContext();
    const image = fromBuffer(own, buffer, { width: 4, height: 2, depth: 'i32' });
    expect(own.stats().liveBytes).toBe(0);
    const result = await toBuffer(convertScaleAbs(crop(image, { x: 1, width: 3, height: 2 })));
    expect([...(await bytesIn(result))]).toEqual([1, 2, 3, 5, 6, 7, 0, 0]);
    await toBuffer(image, { into: buffer });
    image.dispose();
    own.dispose();
    expect(new Int32Array((await bytesIn(buffer)).buffer)[7]).toBe(-7);
  });

  it('refuses buffers that cannot serve', async () => {
    const make = (size, usage) => device.createBuffer({ size, usage });
    expect(() => fromBuffer(context, make(28, STORAGE), grey)).toThrow(failure('argument', /at least 32/));
    expect(() => fromBuffer(context, make(32, VERTEX), grey)).toThrow(failure('argument', /COPY_SRC/));
    expect(() => fromBuffer(context, make(64, COPY_SRC), { ...grey, offset: 1 })).toThrow(
      failure('argument', /STORAGE/),
    );
    expect(() => fromBuffer(context, {} as any, grey)).toThrow(failure('argument', /a GPUBuffer/));
    await expect(toBuffer(upload(noise(grey)), { bytesPerRow: 8 })).rejects.toThrow(
      failure('argument', /bytesPerRow/),
    );
  });
});

describe('textures', () => {
  it.each([
    ['r8unorm', 'u8', 1],
    ['rg8uint', 'u8', 2],
    ['rgba8unorm-srgb', 'u8', 4],
    ['bgra8unorm', 'u8', 4],
    ['rg16uint', 'u16', 2],
    ['r16sint', 'i16', 1],
    ['r32sint', 'i32', 1],
    ['rgba32float', 'f32', 4],
  ] as const)('%s keeps every value, in bands', async (format, depth, channels) => {
    const host = noise({ width: 131, height: 270, depth, channels });
    const image = upload(host, tiled);
    const back = fromTexture(tiled, await toTexture(image, { format }));
    expectClose(await download(back), host);
    image.dispose();
    back.dispose();
  });

  it.each([
    ['rgba8unorm', [1, 0.2, 0, 1], [255, 51, 0, 255]],
    ['bgra8unorm', [1, 0.2, 0, 1], [255, 51, 0, 255]],
    ['rgba16float', [-2.5, 1000, 0.125, 1], [-2.5, 1000, 0.125, 1]],
  ] as const)("snapshots a render pass's %s in call order", async (format, color, expected) => {
    const texture = device.createTexture({
      size: [1, 1],
      format,
      usage: Texture.RENDER_ATTACHMENT | Texture.COPY_SRC,
    });
    clear(texture, [...color]);
    const image = fromTexture(context, texture);
    clear(texture, [0, 0, 0, 0]);
    texture.destroy();
    expect([...(await read(image))]).toEqual(expected);
    expect(image.alpha).toBe(format !== 'rgba16float');
  });

  it("rounds to half floats, in a layer and level of the caller's texture", async () => {
    const values = [2049, 2051, -1e6, NaN, 2 ** -24, 2 ** -26, 65504, -0.5];
    const image = upload(
      generate({ width: 2, height: 1, channels: 4, depth: 'f32' }, (x, _, c) => values[x * 4 + c]),
    );
    const usage = Texture.COPY_SRC | Texture.COPY_DST;
    const into = device.createTexture({ size: [4, 2, 3], mipLevelCount: 2, format: 'rgba16float', usage });
    const part = { mipLevel: 1, layer: 2 };
    await toTexture(image, { into, ...part });
    expect([...(await read(fromTexture(context, into, part)))]).toEqual([
      2048,
      2052,
      -Infinity,
      NaN,
      2 ** -24,
      0,
      65504,
      -0.5,
    ]);
  });

  it('refuses textures that cannot serve', async () => {
    const make = (format, usage, size = [16, 2]) => device.createTexture({ size, format, usage });
    const image = upload(noise(grey));
    expect(() => fromTexture(context, make('r8unorm', Texture.COPY_DST))).toThrow(
      failure('argument', /COPY_SRC/),
    );
    expect(() => fromTexture(context, make('rgb10a2unorm', Texture.COPY_SRC))).toThrow(
      failure('unsupported', /rgb10a2/),
    );
    await expect(toTexture(image, { into: make('r8unorm', Texture.COPY_DST, [3, 3]) })).rejects.toThrow(
      failure('argument', /3 × 3/),
    );
    await expect(toTexture(image, { format: 'r32float' })).rejects.toThrow(failure('argument', /convertTo/));
    await expect(toTexture(upload(noise({ ...grey, channels: 3 })))).rejects.toThrow(
      failure('unsupported', /cvtColor/),
    );
  });
});

it("names another device's objects, and fails no other work", async () => {
  const other = await (await gpu.requestAdapter())!.requestDevice();
  const buffer = other.createBuffer({ size: 32, usage: STORAGE | COPY_SRC | COPY_DST });
  const texture = other.createTexture({
    size: [16, 2],
    format: 'r8unorm',
    usage: Texture.COPY_SRC | Texture.COPY_DST,
  });
  const host = noise(grey);
  const image = upload(host);
  const refused = failure('argument', /context\.device/);
  await expect(read(fromTexture(context, texture))).rejects.toThrow(refused);
  await expect(read(fromBuffer(context, buffer, grey))).rejects.toThrow(refused);
  await expect(toBuffer(image, { into: buffer })).rejects.toThrow(refused);
  await expect(toTexture(image, { into: texture })).rejects.toThrow(refused);
  expectClose(await download(image), host);
  other.destroy();
});
