import { expect, test } from 'vitest';
import { convertTo, multiply, read } from 'wgcv';
import { develop } from '../../demo/edit/develop/develop.ts';
import { UNEDITED } from '../../demo/edit/model/edit.ts';
import { largestDifference, noise, upload } from '../support/host.ts';

test('an edit leaves the brighter rendition as much brighter as it was', async () => {
  const image = upload(noise({ width: 20, height: 10, channels: 4, depth: 'u8', alpha: true }, 1, [20, 256]));
  const photo: any = { image, hdr: multiply(convertTo(image, { depth: 'f32' }), 1.5) };
  for (const edit of [UNEDITED, { ...UNEDITED, exposure: 1, look: 'Sepia' }]) {
    const [brighter, expected] = await read([
      develop(photo, edit, { hdr: true }),
      multiply(develop(photo, edit), 1.5),
    ]);
    expect(largestDifference(brighter, expected)).toBeLessThan(1e-5);
  }
});
