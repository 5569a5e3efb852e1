import { expect, it } from 'vitest';
import { bitwiseNot, encode, load, read } from 'wgcv';
import { newContext } from '../support/context.ts';
import { noise } from '../support/host.ts';
import { DEFAULT_BUDGET, DEFAULT_LIMITS, HUNDRED_MP } from '../support/planning.ts';
import { FULL_MATRIX } from '../support/platform.ts';

// The sample is still wider than a texture.
const { width, height } = FULL_MATRIX ? HUNDRED_MP : { ...HUNDRED_MP, height: 48 };

it(`loads and encodes ${width} × ${height} with default limits`, async () => {
  // Flat blocks keep the PNG small; they are narrow enough that a misplaced tile shows.
  const colors = new Uint32Array(noise({ width: 1021, height: 1, channels: 4, depth: 'u8' }).data.buffer);
  const pixels = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x += 15) {
      pixels.fill(colors[(x + y * 7) % 1021] | 0xff000000, y * width + x, y * width + x + 15);
    }
  }
  const gpu = await newContext({ limits: DEFAULT_LIMITS });
  const bitmap = await createImageBitmap(new ImageData(new Uint8ClampedArray(pixels.buffer), width));
  const photo = await load(gpu, bitmap);
  bitmap.close();
  const file = await encode(bitwiseNot(photo));
  photo.dispose();

  const loaded = await load(gpu, file);
  expect([loaded.width, loaded.height]).toEqual([width, height]);
  const result = new Uint32Array((await read(bitwiseNot(loaded))).buffer);
  expect(result.findIndex((pixel, index) => pixel !== pixels[index])).toBe(-1);
  expect(gpu.stats().peakBytes).toBeLessThanOrEqual(DEFAULT_BUDGET);
  gpu.dispose();
});
