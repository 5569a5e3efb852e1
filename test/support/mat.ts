import { ALL_DEPTHS } from '../../src/core/format.ts';
import { infoOf, type Host } from './host.ts';
import { cv } from './opencv.ts';

export const cvDepth = (depth) => infoOf(depth).code;

export const cvBorder = (border) =>
  ({
    constant: cv.BORDER_CONSTANT,
    replicate: cv.BORDER_REPLICATE,
    reflect: cv.BORDER_REFLECT,
    reflect101: cv.BORDER_REFLECT_101,
    wrap: cv.BORDER_WRAP,
  })[border];

export const cvSize = (size) => new cv.Size(...(typeof size === 'number' ? [size, size] : size));

export const cvScalar = (value = 0) =>
  new cv.Scalar(
    ...[0, 1, 2, 3].map((channel) => (typeof value === 'number' ? value : (value[channel] ?? 0))),
  );

export function toMat({ data, width, height, channels, depth, slices = 1 }: Host) {
  const mat = new cv.Mat(
    height * slices,
    width,
    cv[`CV_${['8U', '8S', '16U', '16S', '32S', '32F', '64F'][cvDepth(depth)]}C${channels}`],
  );
  mat.data.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return mat;
}

export function fromMat(mat): Host {
  const depth = ALL_DEPTHS[mat.depth()];
  const data = new (infoOf(depth).array as any)(mat.data.slice().buffer);
  return { data, width: mat.cols, height: mat.rows, channels: mat.channels(), depth };
}

/** Calls `run(dst, ...mats)` on copies of the images, and returns what it left in `dst`. */
export function opencv(images: Host[], run: (dst: any, ...mats: any[]) => void): Host {
  const mats = [new cv.Mat(), ...images.map(toMat)];
  try {
    run(mats[0], ...mats.slice(1));
    return fromMat(mats[0]);
  } catch (error) {
    throw typeof error === 'number' ? new Error(cv.exceptionFromPtr(error).msg) : error;
  } finally {
    for (const mat of mats) mat.delete();
  }
}

export function cropHost(host: Host, x: number, y: number, width: number, height: number): Host {
  const { channels } = host;
  const data = new host.data.constructor(width * height * channels);
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * host.width + x) * channels;
    data.set(host.data.subarray(start, start + width * channels), row * width * channels);
  }
  return { ...host, data, width, height };
}

/** Runs an OpenCV filter with any border. Its filters refuse `wrap`, so that one is added beforehand. */
export function filtered(host: Host, border: string, reach: number, run: (dst, src, border) => void): Host {
  if (border !== 'wrap') return opencv([host], (dst, src) => run(dst, src, cvBorder(border)));
  const padded = opencv([host], (dst, src) =>
    cv.copyMakeBorder(src, dst, reach, reach, reach, reach, cv.BORDER_WRAP),
  );
  return cropHost(filtered(padded, 'replicate', reach, run), reach, reach, host.width, host.height);
}
