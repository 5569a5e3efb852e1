import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { pauses } from '../../core/pause.ts';
import type { Point } from '../../core/rect.ts';
import { read } from '../../run/read.ts';
import { BorderFollower } from './border-follower.ts';
import { packMask } from './pack-mask.ts';

/** A large, busy mask takes long, so the page may get a turn after this many rows. */
const ROWS_A_TURN = 64;

const params = {
  mode: {
    type: 'enum',
    values: ['external', 'list'],
    default: 'external',
    help: 'With external, only the outermost outlines are traced. With list, all are, including those of holes.',
  },
  method: {
    type: 'enum',
    values: ['simple', 'none'],
    default: 'simple',
    help: 'With simple, each horizontal, vertical or diagonal run keeps only its ends. With none, every point is kept.',
  },
  offset: {
    type: 'point',
    default: { x: 0, y: 0 },
    help: 'Shifts every point of the result by this many pixels.',
  },
} as const;

export const findContours: Op<
  (mask: GpuImage<'u8', 1>, ...options: OptionsArg<typeof params>) => Promise<Point[][]>
> = defineOp({
  name: 'findContours',
  help: 'Traces the outline of each region of nonzero pixels, and gives it as a list of points.',
  depths: ['u8'],
  channels: [1],
  params,
  resolves: true,
  async build({ image, mode, method, offset }): Promise<Point[][]> {
    const following = { outermost: mode === 'external', everyPoint: method === 'none', offset };
    const follower = new BorderFollower(await read(packMask(image)), image.width, following);
    const pause = pauses();
    for (let y = 0; y < image.height; y++) {
      if (y % ROWS_A_TURN === 0) await pause();
      follower.scan(y);
    }
    // OpenCV gives the last that it met first.
    return follower.borders.toReversed();
  },
});
