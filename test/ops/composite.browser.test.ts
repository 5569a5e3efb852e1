import { expect, test } from 'vitest';
import { composite, load, read } from 'wgcv';
import { canvasOf, largestDifference, shownOn } from '../io/pictures.ts';
import { context } from '../support/context.ts';
import { random } from '../support/host.ts';
import { RUNTIME } from '../support/platform.ts';

/** Multiples of 5 at alphas that are multiples of 51 survive the canvas's premultiplied bytes exactly. */
function layer(seed) {
  const next = random(seed);
  const values = Uint8ClampedArray.from({ length: 32 * 32 * 4 }, (_, index) =>
    index % 4 === 3 ? 51 * Math.floor(next() * 6) : 5 * Math.floor(next() * 52),
  );
  return new ImageData(values, 32, 32);
}

const premultiplied = (bytes) =>
  Array.from<number, number>(bytes, (value, index) =>
    index % 4 === 3 ? value : Math.round((value * bytes[index | 3]) / 255),
  );

// In bytes, a canvas rounds at several stages, and differently on each GPU. Firefox has no other kind.
test.skipIf(RUNTIME === 'firefox').each([...composite.definition.params.mode.values!])(
  '%s matches a 2D canvas',
  async (mode: any) => {
    const [base, over] = [layer(1), layer(2)];
    const canvas = new OffscreenCanvas(32, 32);
    const painter = canvas.getContext('2d', { colorType: 'float16' })!;
    painter.putImageData(base, 0, 0);
    painter.globalCompositeOperation = mode === 'normal' ? 'source-over' : mode;
    painter.globalAlpha = 0.8;
    painter.drawImage(canvasOf(over), 3, -2);
    const options = { mode, opacity: 0.8, x: 3, y: -2 };
    const result = await read(composite(await load(context, base), await load(context, over), options));
    expect(largestDifference(premultiplied(result), premultiplied(shownOn(canvas)))).toBeLessThanOrEqual(2);
  },
);
