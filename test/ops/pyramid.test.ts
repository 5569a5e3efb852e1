import { describe, expect, it } from 'vitest';
import { crop, pyrDown, pyrUp, read } from 'wgcv';
import { download, expectClose, generate, noise, upload } from '../support/host.ts';
import { cropHost, opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

const shape = { width: 24, height: 20, channels: 4, depth: 'u8', alpha: true };

describe.each([
  ['pyrDown', pyrDown],
  ['pyrUp', pyrUp],
])('%s', (name, op) => {
  const reference = (input) => opencv([input], (dst, src) => cv[name](src, dst));
  const tolerance = ({ depth }) => (depth === 'f32' ? { ofPeak: 1e-5 } : {});
  sweep(op, { reference, tolerance });

  it('computes a crop that starts on an odd pixel', async () => {
    const host = noise({ width: 40, height: 50, channels: 4, depth: 'f32' });
    const part = crop(op(upload(host)), { x: 3, y: 1, width: 10, height: 22 });
    expectClose(await download(part), cropHost(reference(host), 3, 1, 10, 22), { ofPeak: 1e-5 });
  });

  it('gives OpenCV’s bytes where a picture is opaque', async () => {
    const opaque = noise(shape);
    for (let index = 3; index < opaque.data.length; index += 4) opaque.data[index] = 255;
    expectClose(await download(op(upload(opaque))), reference(opaque));
  });

  it('never lets hidden colour bleed', async () => {
    const inside = (x, y) => x >= 8 && x < 16 && y >= 8 && y < 14;
    const square = generate(shape, (x, y, channel) => (inside(x, y) || channel === 0 ? 255 : 0));
    const pixels = await read(op(upload(square)));
    const alphas = (data) => data.filter((_, index) => index % 4 === 3);
    expect(alphas(pixels)).toEqual(alphas(reference(square).data));
    const visible = pixels.filter((_, index) => index % 4 < 3 && pixels[index | 3] > 0);
    expect(new Set(visible)).toEqual(new Set([255]));
  });
});
