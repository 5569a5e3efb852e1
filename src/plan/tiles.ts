import { WgcvError } from '../core/errors.ts';
import { roundUp } from '../core/format.ts';
import { sizeText } from '../core/limits.ts';
import type { Rect } from '../core/rect.ts';
import type { Tiling } from '../core/step.ts';
import type { Pass } from './fuse.ts';
import { requested } from './regions.ts';
import { ROW_PIXELS, type Surface } from './surface.ts';

/** Up to this many rows of margin, the seam between two bands gets a tile of its own. */
const THIN_SEAM = 256;

/** The two halves of a tile, or undefined if its step allows no further cut. */
export function halve(rect: Rect, tiling: Tiling): [Rect, Rect] | undefined {
  const { x, y, width, height } = rect;
  if (width > ROW_PIXELS && (tiling === 'columns' || (tiling === 'anywhere' && width > height))) {
    const left = roundUp(width / 2, ROW_PIXELS);
    return [
      { x, y, width: left, height },
      { x: x + left, y, width: width - left, height },
    ];
  }
  const top = height >> 1;
  if (top === 0 || tiling === 'columns' || tiling === 'none') return undefined;
  return [
    { x, y, width, height: top },
    { x, y: y + top, width, height: height - top },
  ];
}

/**
 * A pass's domain, cut where the bands of its outputs end and where those of its inputs do, so that little needs
 * gathering. `inputs` has the surface of each read that is stored.
 */
export function cutAtBands(
  pass: Pass,
  domain: Rect,
  outputs: readonly Surface[],
  inputs: readonly (Surface | undefined)[],
): Rect[] {
  if (pass.tiling === 'columns' || pass.tiling === 'none') return [domain];
  const end = domain.y + domain.height;
  const cuts = [domain.y];
  const cutAt = ({ rect, bandRows }: Surface, offset: number): void => {
    for (let row = bandRows; row < rect.height; row += bandRows) {
      const y = rect.y + row - offset;
      if (y > domain.y && y < end && !cuts.includes(y)) cuts.push(y);
    }
  };
  for (const surface of outputs) cutAt(surface, 0);
  pass.reads.forEach((read, index) => {
    const surface = inputs[index];
    if (!surface || surface.bands.length < 2 || read.bands > 1) return;
    const { y, height } = requested(read, domain);
    const margin = height - domain.height;
    if (margin < 0 || margin > THIN_SEAM) return;
    for (const rows of [0, margin]) cutAt(surface, read.edge.y + y - domain.y + rows);
  });
  if (cuts.length === 1) return [domain];
  cuts.sort((a, b) => a - b);
  const { x, width } = domain;
  return cuts.map((y, index) => ({ x, y, width, height: (cuts[index + 1] ?? end) - y }));
}

/** The error for a pass that needs `bytes` in one buffer. */
export function tooLarge(pass: Pass, bytes: number, bindingBytes: number): WgcvError {
  const { step, edges, image: result } = pass.members[0].node;
  const image = edges[0]?.input.image ?? result;
  const scale = Math.sqrt(bindingBytes / bytes);
  const fitting = (step.kind === 'kernels' && step.largest?.(bindingBytes)) || {
    width: Math.max(1, Math.floor(image.width * scale) - ROW_PIXELS),
    height: Math.max(1, Math.floor(image.height * scale)),
    slices: image.slices,
  };
  return new WgcvError(
    'limit',
    `${step.name}: ${sizeText(image)} needs ${bytes} bytes in one buffer, but the device binds ${bindingBytes}; ` +
      `the largest size that would work is about ${sizeText(fitting)}`,
  );
}
