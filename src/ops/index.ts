export { crop } from './layout/crop.ts';
export { gaussianBlur } from './filters/gaussian-blur.ts';
