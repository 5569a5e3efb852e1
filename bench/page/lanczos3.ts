import type { Pixels } from './pixels.ts';
import type { Size } from './suite.ts';

function sinc(x: number): number {
  return x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x);
}

/** Shrinks the middle axis of `values`, laid out as outer × from × inner. */
function shrinkAxis(values: ArrayLike<number>, from: number, to: number, inner: number): Float32Array {
  const outer = values.length / (from * inner);
  const result = new Float32Array(outer * to * inner);
  const scale = from / to;
  const windows = Array.from({ length: to }, (_, at) => {
    const centre = (at + 0.5) * scale;
    const first = Math.max(0, Math.round(centre - 3 * scale));
    const length = Math.min(from, Math.round(centre + 3 * scale)) - first;
    const taps = Array.from({ length }, (_, tap) => (first + tap + 0.5 - centre) / scale).map(
      (x) => sinc(x) * sinc(x / 3),
    );
    const total = taps.reduce((sum, tap) => sum + tap);
    return { first, taps: taps.map((tap) => tap / total) };
  });
  for (let index = 0; index < outer * to; index++) {
    const { first, taps } = windows[index % to];
    const start = (Math.floor(index / to) * from + first) * inner;
    for (let offset = 0; offset < inner; offset++) {
      let sum = 0;
      for (let tap = 0; tap < taps.length; tap++) sum += taps[tap] * values[start + tap * inner + offset];
      result[index * inner + offset] = sum;
    }
  }
  return result;
}

/** The antialiased Lanczos shrink of a u8 image, in floating point. OpenCV has none to check against. */
export function shrinkLanczos3({ data, width, height, channels }: Pixels, to: Size): Uint8ClampedArray {
  const narrowed = shrinkAxis(data, width, to.width, channels);
  return new Uint8ClampedArray(shrinkAxis(narrowed, height, to.height, to.width * channels));
}
