export { crop } from './layout/crop.ts';
export { gaussianBlur } from './filters/gaussian-blur.ts';
export { warpAffine } from './geometry/warp-affine.ts';
export { getRotationMatrix2D, type AffineMatrix } from './geometry/affine-matrix.ts';
export { calcHist } from './histogram/calc-hist.ts';
export { equalizeHist } from './histogram/equalize-hist.ts';
export { resize } from './geometry/resize.ts';
export { convertTo } from './pixel/convert-to.ts';
