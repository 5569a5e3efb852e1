import { saturate } from '../../src/core/format.ts';
import { generate } from './host.ts';
import { cvBorder, cvScalar, cvSize, opencv } from './mat.ts';
import { cv } from './opencv.ts';

/** The last three arguments of OpenCV's warps. */
export function cvSampling(
  input,
  { interpolation = 'linear', border = 'constant', borderValue, inverse }: any,
) {
  // OpenCV may never return from reflecting a single pixel.
  const single = input.width * input.height === 1 && border === 'reflect101';
  const flags = cv[`INTER_${interpolation.toUpperCase()}`] | (inverse ? cv.WARP_INVERSE_MAP : 0);
  return [flags, cvBorder(single ? 'replicate' : border), cvScalar(borderValue)];
}

/** For i16 and for two channels OpenCV rounds positions to 1/32, so those are warped as f32 planes. */
export const unrounded =
  (warped) =>
  (input, options, ...args) => {
    const { depth, channels } = input;
    if (depth !== 'i16' && channels !== 2) return warped(input, options, ...args);
    const planes = Array.from({ length: channels }, (_, channel) => {
      const value = (x, y) => input.data[(y * input.width + x) * channels + channel];
      const borderValue = saturate(options.borderValue?.[channel] ?? options.borderValue ?? 0, depth);
      return warped(
        generate({ ...input, depth: 'f32', channels: 1 }, value),
        { ...options, borderValue },
        ...args,
      );
    });
    const [{ width, height }] = planes;
    return generate({ width, height, channels, depth }, (x, y, c) =>
      saturate(planes[c].data[y * width + x], depth),
    );
  };

export const matrixReference = (name: string) =>
  unrounded((input, options) => {
    const { matrix, width = input.width, height = input.height } = options;
    const rows = {
      data: Float64Array.from(matrix),
      width: 3,
      height: matrix.length / 3,
      channels: 1,
      depth: 'f64',
    };
    return opencv([input, rows], (dst, src, m) =>
      cv[name](src, dst, m, cvSize([width, height]), ...cvSampling(input, options)),
    );
  });

export function tolerance({ depth }, { interpolation }: any) {
  if (interpolation === 'nearest') return { flips: 0.001 };
  return depth === 'f32' ? { ofPeak: 1e-4 } : { within: 1 };
}
