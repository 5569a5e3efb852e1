import wgsl from '../../../shaders/histogram/equalize-table.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { countLevels, LEVELS } from './count.ts';
import { mapLuma } from './map-luma.ts';

export const equalizeHist: Op<<C extends 1 | 3 | 4>(image: GpuImage<'u8', C>) => GpuImage<'u8', C>> =
  defineOp({
    name: 'equalizeHist',
    help: 'Spreads brightness evenly from black to white. Hues stay, and fully transparent pixels do not count.',
    depths: ['u8'],
    channels: [1, 3, 4],
    volumes: true,
    build({ image }) {
      const name = 'equalizeHist';
      const finish = { wgsl, run: 4, workgroup: [LEVELS / 4, 1], scratch: { bins: 'vec4u' } } as const;
      return mapLuma(name, image, countLevels(image, { name, luma: true, finish }, { channels: 1 }));
    },
  });
