import blend from '../../../shaders/histogram/clahe-blend.wgsl';
import blendDeep from '../../../shaders/histogram/clahe-blend-deep.wgsl';
import count from '../../../shaders/histogram/clahe-count.wgsl';
import finish from '../../../shaders/histogram/clahe-tables.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { clamp, pixelsToFill } from '../../core/format.ts';
import { mapColor, recipe } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { f32, i32, type KernelStep } from '../../core/step.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, type PhotoOp } from '../photo/retouch.ts';
import { LEVELS } from './count.ts';
import { tableDepth, toBins } from './to-bins.ts';

/** What one workgroup counts: enough to pay for adding its bins to the shared ones. */
const STRIP_PIXELS = 12_000;
/** Times the most columns, still a legal number of workgroups. */
const MAX_STRIPS = 255;

const params = {
  clipLimit: {
    type: 'f32',
    min: 0,
    default: 40,
    slider: [1, 40],
    help: 'Limits the gain in contrast. Higher values allow more, and 0 removes the limit.',
  },
  grid: {
    type: 'size',
    min: 1,
    limit: 256,
    default: 8,
    slider: [1, 16],
    help: 'How many cells the image is divided into, as [columns, rows]. More cells make the effect more local.',
  },
} as const;

export const clahe: PhotoOp<typeof params> = defineOp({
  name: 'clahe',
  help: 'Raises local contrast by equalising brightness in each cell of a grid. Hues do not change.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  params,
  example: (image) => [image, { clipLimit: 2 }],
  build({ image, clipLimit, grid: [columns, rows] }) {
    const { width, height } = image;
    // If either side does not divide, OpenCV pads both.
    const extra = width % columns || height % rows ? 1 : 0;
    const across = Math.floor(width / columns) + extra;
    const down = Math.floor(height / rows) + extra;
    const area = across * down;
    const strips = Math.min(Math.ceil(area / STRIP_PIXELS), down, MAX_STRIPS);
    const clip = clipLimit ? clamp(Math.floor((clipLimit * area) / LEVELS), 1, area) : area;
    const region = (tile: Rect): Rect =>
      grow(
        tile,
        0,
        0,
        tile.x + tile.width < width ? 0 : across * columns - width,
        tile.y + tile.height < height ? 0 : down * rows - height,
      );

    const name = 'clahe';
    const uniforms = {
      grid: i32(columns, rows),
      cell: i32(across, down),
      strips: i32(strips),
      clip: i32(clip),
    };
    const step: KernelStep = {
      kind: 'kernels',
      tiling: 'anywhere',
      reduces: true,
      name,
      inputs: { src: { image: toBins(name, image, 'nearest'), region, border: 'reflect101' } },
      scratch: { bins: { bytes: () => 4 * LEVELS * columns * rows, zeroed: 'once' } },
      kernels: [
        {
          wgsl: count,
          constants: { HISTOGRAMS: 1 },
          uniforms,
          run: pixelsToFill(16, image),
          groups: () => [columns * strips, rows],
          scratch: { bins: 'atomic<u32>' },
          cost: 4,
        },
        {
          wgsl: finish,
          uniforms,
          workgroup: [LEVELS / 4, 1],
          groups: () => [columns, rows],
          scratch: { bins: 'i32' },
        },
      ],
    };
    const tables = recipe(image, step, {
      width: LEVELS,
      height: columns * rows,
      channels: 4,
      depth: tableDepth(image),
      alpha: false,
    });
    return mapColor(image, {
      name,
      wgsl: image.depth === 'u8' ? blend : blendDeep,
      inputs: { src: { image }, tables: { image: tables, region: 'all' } },
      uniforms: { grid: uniforms.grid, per_pixel: f32(1 / across, 1 / down) },
    });
  },
});
