import wgsl from '../../../shaders/histogram/equalize-table.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, type PhotoOp } from '../photo/retouch.ts';
import { countLevels, LEVELS } from './count.ts';
import { mapLuma } from './map-luma.ts';
import { tableDepth, toBins } from './to-bins.ts';

export const equalizeHist: PhotoOp<{}> = defineOp({
  name: 'equalizeHist',
  help: 'Spreads brightness evenly from black to white. Hues do not change, and fully transparent pixels do not count.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  volumes: true,
  build({ image }) {
    const name = 'equalizeHist';
    const finish = { wgsl, run: 4, workgroup: [LEVELS / 4, 1], scratch: { bins: 'vec4u' } } as const;
    const table = countLevels(
      toBins(name, image, 'nearest'),
      { name, luma: true, finish },
      { channels: 1, depth: tableDepth(image) },
    );
    return mapLuma(name, image, table);
  },
});
