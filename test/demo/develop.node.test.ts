import { expect, test } from 'vitest';
import { convertTo, multiply, read, resize } from 'wgcv';
import { brighten, develop } from '../../demo/edit/develop/develop.ts';
import { UNEDITED } from '../../demo/edit/model/edit.ts';
import { generate, largestDifference, noise, random, upload } from '../support/host.ts';

test('an edit leaves the brighter rendition as much brighter as it was', async () => {
  const image = upload(noise({ width: 20, height: 10, channels: 4, depth: 'u8', alpha: true }, 1, [20, 256]));
  const photo: any = { image, hdr: multiply(convertTo(image, { depth: 'f32' }), 1.5) };
  for (const edit of [UNEDITED, { ...UNEDITED, exposure: 1, look: 'Sepia' }]) {
    const [brighter, expected] = await read([
      brighten(develop(photo, edit), photo, edit),
      multiply(develop(photo, edit), 1.5),
    ]);
    expect(largestDifference(brighter, expected)).toBeLessThan(1e-5);
  }
});

test('a reduced preview with Denoise keeps the fine detail that the export keeps', async () => {
  const shape = { width: 192, height: 128, channels: 4, depth: 'u8', alpha: true };
  // Blocks of four pixels are detail in the photo, but look like noise at a quarter of its size.
  const blocks = noise({ ...shape, width: 48, height: 32, channels: 1, alpha: false }, 1, [100, 160]).data;
  const next = random(1);
  const level = (x, y) => Math.round(blocks[(y >> 2) * 48 + (x >> 2)] + 6 * next());
  const photo: any = { image: upload(generate(shape, (x, y, channel) => (channel < 3 ? level(x, y) : 255))) };
  const edit = { ...UNEDITED, denoise: 1, colorDenoise: 1 };
  const preview = develop(photo, edit, { scale: 1 / 4 });
  const exported = resize(develop(photo, edit), { width: preview.width, height: preview.height });
  expect(largestDifference(...(await read([preview, exported])))).toBeLessThan(10 / 255);
});
