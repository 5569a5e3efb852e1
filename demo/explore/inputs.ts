import type { GpuImage } from 'wgcv';
import type { Script } from './script.ts';

// What the ops are given in place of the photo, where the photo itself would show nothing of them.

/** Makes an argument from an image, and writes down how. */
export type Maker<T = GpuImage> = (script: Script, image: GpuImage) => T;

export const VOLUME_SIDE = 96;

const RING = `fn pixel(color: vec4f, at: vec2i) -> vec4f {
    let place = vec3f(vec3i(at.x, at.y % ${VOLUME_SIDE}, at.y / ${VOLUME_SIDE})) / ${VOLUME_SIDE / 2} - 1;
    return vec4f(255 * (1.2 - length(vec2f(length(place.xy) - 0.6, place.z / 2)) * 2));
  }`;

export const grayOf: Maker = (script, image) =>
  image.channels <= 2 ? image : script.call('cvtColor', image, { from: 'rgba', to: 'gray' });

export const brightParts: Maker = (script, image) =>
  script.call('threshold', grayOf(script, image), { thresh: 'otsu' });

export const darkMarks: Maker = (script, image) =>
  script.call('adaptiveThreshold', grayOf(script, image), { type: 'binary-inv', blockSize: 31, c: 4 });

export const edgesOf: Maker = (script, image) =>
  script.call('canny', grayOf(script, image), { low: 50, high: 150 });

export const spectrumOf: Maker = (script, image) => script.call('dft', grayOf(script, image));

/** Any rows of bytes can be matched, so a patch of the photo stands in for what `orb` gives. */
export const rowsOfBytes: Maker = (script, image) => grayOf(script, middleOf(script, image));

export const ringVolume: Maker = (script, { context }) => {
  const shape = { width: VOLUME_SIDE, height: VOLUME_SIDE, slices: VOLUME_SIDE };
  return script.call(
    script.define({ name: 'ring', volumes: true, wgsl: RING }),
    script.call('fill', context, shape),
  );
};

export const middleOf: Maker = (script, image) => {
  const [width, height] = [Math.min(image.width, 32), Math.min(image.height, 32)];
  return script.call('crop', image, {
    x: (image.width - width) >> 1,
    y: (image.height - height) >> 1,
    width,
    height,
  });
};

export const reversedColors: Maker<GpuImage[]> = (script, image) => {
  const planes = script.call<GpuImage[]>('split', image);
  if (planes.length === 1) return planes;
  script.declare('planes', planes);
  return [2, 1, 0, 3].map((index) => script.quote(`planes[${index}]`, planes[index]));
};

export const bracketOf: Maker<GpuImage[]> = (script, image) => [
  script.call('adjust', image, { exposure: -2 }),
  image,
  script.call('adjust', image, { exposure: 2 }),
];
