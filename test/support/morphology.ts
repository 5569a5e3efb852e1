import { cvScalar, cvSize, filtered } from './mat.ts';
import { cv } from './opencv.ts';

/** OpenCV's result for 'erode', 'dilate' or an `op` of morphologyEx. */
export function morphology(op: string, input, options) {
  const { ksize = 3, shape = 'rect', kernel, iterations = 1, border = 'constant', borderValue } = options;
  const size = cvSize(ksize);
  const element = kernel
    ? cv.matFromArray(size.height, size.width, cv.CV_8U, kernel)
    : cv.getStructuringElement(cv[`MORPH_${shape.toUpperCase()}`], size);
  const value = borderValue === undefined ? cv.morphologyDefaultBorderValue() : cvScalar(borderValue);
  const reach = Math.max(size.width, size.height) * iterations;
  const result = filtered(input, border, reach, (dst, src, mode) =>
    cv.morphologyEx(
      src,
      dst,
      cv[`MORPH_${op.toUpperCase()}`],
      element,
      new cv.Point(-1, -1),
      iterations,
      mode,
      value,
    ),
  );
  element.delete();
  return result;
}
