import { expect, it } from 'vitest';
import { autoLevels, convertTo, laplacian, read, warpPerspective } from 'wgcv';
import { context, tiled } from '../support/context.ts';
import { noise, upload } from '../support/host.ts';

// autoLevels reads its input several times, so the warp's input is stored in bands, and only in part.
it('tiles a warp whose last tiles see nothing of a partly computed input', async () => {
  const host = noise({ width: 328, height: 110, channels: 4, depth: 'u8', alpha: true });
  const matrix = [1.1, 0.1, 0, 0.02, 0.9, -16, 0.0003, 0.0018, 1];
  const [inTiles, whole] = [tiled, context].map((each) => {
    const source = upload(host, each);
    const warped = warpPerspective(laplacian(source) as any, { matrix });
    const result = read(autoLevels(convertTo(warped, { depth: 'u8' })));
    source.dispose();
    return result;
  });
  expect(await inTiles).toEqual(await whole);
});
