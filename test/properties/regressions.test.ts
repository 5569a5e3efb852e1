import { it } from 'vitest';
import {
  autoLevels,
  convertTo,
  getRotationMatrix2D,
  integral,
  laplacian,
  warpAffine,
  warpPerspective,
} from 'wgcv';
import { context, tiled } from '../support/context.ts';
import { download, expectClose, noise, upload } from '../support/host.ts';

async function expectSameInTiles(shape, make: (source: any) => any) {
  const [inTiles, whole] = [tiled, context].map((each) => {
    const source = upload(noise(shape), each);
    const result = download(make(source));
    source.dispose();
    return result;
  });
  expectClose(await inTiles, await whole);
}

// autoLevels reads its input several times, so the warp's input is stored in bands, and only in part.
it('tiles a warp whose last tiles see nothing of a partly computed input', () => {
  const matrix = [1.1, 0.1, 0, 0.02, 0.9, -16, 0.0003, 0.0018, 1];
  return expectSameInTiles({ width: 328, height: 110, channels: 4, depth: 'u8', alpha: true }, (source) =>
    autoLevels(convertTo(warpPerspective(laplacian(source) as any, { matrix }), { depth: 'u8' })),
  );
});

// One whole row of the rotated image reads most of the source.
it('tiles a scan of a rotated image', () => {
  const matrix = getRotationMatrix2D({ center: { x: 150, y: 150 }, angle: 45 });
  return expectSameInTiles({ width: 300, height: 300, channels: 2, depth: 'u8' }, (source) =>
    integral(warpAffine(source, { matrix })),
  );
});
