import splitF64 from '../../../shaders/layout/split-f64.wgsl';
import splitWords from '../../../shaders/layout/split.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import { ALL_DEPTHS, type Channels, type Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, view } from '../../core/recipe.ts';

type Repeated<T> = { 1: [T]; 2: [T, T]; 3: [T, T, T]; 4: [T, T, T, T] };

type Split = <D extends Depth, C extends Channels>(
  image: GpuImage<D, C>,
) => Channels extends C ? GpuImage<D, 1>[] : Repeated<GpuImage<D, 1>>[C];

export const split: Op<Split> = defineOp({
  name: 'split',
  help: 'Splits the image into an array with one image for each channel. Only those that you use are computed.',
  depths: ALL_DEPTHS,
  volumes: true,
  build({ image }) {
    if (image.channels === 1) return [view(image)];
    const wgsl = image.depth === 'f64' ? splitF64 : splitWords;
    const step = { kind: 'map', name: 'split', inputs: { src: { image } }, wgsl } as const;
    return Array.from({ length: image.channels }, (_, CHANNEL) =>
      recipe(image, { ...step, constants: { CHANNEL } }, { channels: 1 }),
    );
  },
});
