import { generate, random, type Host } from './host.ts';
import { toMat } from './mat.ts';
import { cv } from './opencv.ts';

/** A mask whose members have any value above 0. */
export function maskOf(width: number, height: number, isMember: (x: number, y: number) => unknown): Host {
  return generate({ width, height, channels: 1, depth: 'u8' }, (x, y) =>
    isMember(x, y) ? 1 + ((x * 37 + y * 11) % 255) : 0,
  );
}

export function speckle(width: number, height: number, density: number, seed = 1): Host {
  const next = random(seed);
  return maskOf(width, height, () => next() < density);
}

/** Discs that invert what lies under them, which makes holes, islands in holes and thin slivers. */
export function rings(width: number, height: number, count: number, seed = 1): Host {
  const next = random(seed);
  const discs = Array.from({ length: count }, () => [next() * width, next() * height, next() ** 2 * height]);
  return maskOf(
    width,
    height,
    (x, y) => discs.filter(([across, down, radius]) => Math.hypot(x - across, y - down) < radius).length % 2,
  );
}

export const pointsIn = (values: ArrayLike<number>) =>
  Array.from({ length: values.length / 2 }, (_, index) => ({
    x: values[2 * index],
    y: values[2 * index + 1],
  }));

/** Gives what `use` makes of some OpenCV objects, and deletes them. */
export function using<T>(objects: any[], use: (...objects: any[]) => T): T {
  try {
    return use(...objects);
  } finally {
    for (const object of objects) object.delete();
  }
}

export function cvContours(host: Host, { mode = 'external', method = 'simple' } = {}) {
  return using([toMat(host), new cv.MatVector(), new cv.Mat()], (mask, found, hierarchy) => {
    const [retrieval, chain] = [`RETR_${mode}`, `CHAIN_APPROX_${method}`].map(
      (name) => cv[name.toUpperCase()],
    );
    cv.findContours(mask, found, hierarchy, retrieval, chain);
    return Array.from({ length: found.size() }, (_, index) =>
      using([found.get(index)], (contour) => pointsIn(contour.data32S)),
    );
  });
}
