import { clamp } from '../../core/format.ts';

// The example tables of the JPEG standard, in zigzag order. Chroma's goes on with 99.
const LUMA = [
  16, 11, 12, 14, 12, 10, 16, 14, 13, 14, 18, 17, 16, 19, 24, 40, 26, 24, 22, 22, 24, 49, 35, 37, 29, 40, 58,
  51, 61, 60, 57, 51, 56, 55, 64, 72, 92, 78, 64, 68, 87, 69, 55, 56, 80, 109, 81, 87, 95, 98, 103, 104, 103,
  62, 77, 113, 121, 112, 100, 120, 92, 101, 103, 99,
];
const CHROMA = [17, 18, 18, 24, 21, 24, 47, 26, 26, 47, 99, 66, 56, 66];

/** Luma's 64 steps and then chroma's, scaled as libjpeg does, so that a quality means what it does elsewhere. */
export function quantisationSteps(quality: number): Uint32Array<ArrayBuffer> {
  const percent = Math.max(1, Math.round(100 * quality));
  const scale = percent < 50 ? Math.floor(5000 / percent) : 200 - 2 * percent;
  return new Uint32Array(128).map((_, index) => {
    const step = index < 64 ? LUMA[index] : (CHROMA[index - 64] ?? 99);
    return clamp(Math.floor((step * scale + 50) / 100), 1, 255);
  });
}
