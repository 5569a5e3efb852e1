import { bitwiseNot, crop, flip, gaussianBlur } from 'wgcv';

/** Ramps, which a blur leaves alone, and in blue a checkerboard, which it flattens. */
export function photo() {
  const [width, height] = [40, 30];
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) data.set([x * 6, y * 8, ((x + y) % 2) * 200, 255], (y * width + x) * 4);
  }
  return { data, width, height };
}

export function edit(image) {
  return image
    .pipe(gaussianBlur, { ksize: 3 })
    .pipe(crop, { x: 3, y: 2, width: 21, height: 10 })
    .pipe(flip, { axis: 'horizontal' })
    .pipe(bitwiseNot);
}
