import copyBordered from '../../shaders/lib/copy-bordered.wgsl';
import { modulo } from '../core/border.ts';
import type { GpuImage } from '../core/image.ts';
import { boundsOf, shift, type Rect } from '../core/rect.ts';
import { i32, type MapStep } from '../core/step.ts';
import { programOf, type Program } from '../wgsl/program.ts';
import { viewOf, type BoundView, type Dispatch } from './commands.ts';
import { addDispatches } from './dispatches.ts';
import type { Read } from './fuse.ts';
import { copyStep } from './graph.ts';
import { mapRun } from './program.ts';
import { alignLeft, requested } from './regions.ts';
import { bandIndex, piecesOf, ROW_PIXELS, type Surface } from './surface.ts';

// A kernel binds one buffer for each image. Where a tile spans bands, its input is first gathered into one,
// or its output is written to one and then scattered.

/** A wrapped range as a start inside 0…size-1 and a length, or all of it if that is about as short. */
function wrapRange(start: number, length: number, size: number, margin: number): [number, number] {
  return length + 2 * margin < size ? [modulo(start, size), length] : [0, size];
}

/**
 * The rectangle to gather, in the input's own coordinates, if the `need` of a tile spans the bands of `source`.
 * Under a wrapped border it may run past the right and bottom edges.
 */
export function gatherRect(read: Read, tile: Rect, need: Rect, source: Surface): Rect | undefined {
  if (read.bands > 1 || bandIndex(source, need.y) === bandIndex(source, need.y + need.height - 1))
    return undefined;
  const { input, x: left, y: top } = read.edge;
  const { image, border } = input;
  if (border !== 'wrap') return alignLeft(shift(need, -left, -top), image);
  const asked = requested(read, tile);
  const [x, width] = wrapRange(asked.x, asked.width, image.width, ROW_PIXELS);
  const [y, height] = wrapRange(asked.y, asked.height, image.height, 0);
  return alignLeft({ x, y, width, height }, image);
}

function copyProgram(name: string, image: GpuImage, wraps: boolean): Program {
  const step: MapStep = wraps
    ? {
        kind: 'map',
        name,
        inputs: { src: { image, border: 'wrap', region: 'all' } },
        wgsl: copyBordered,
        uniforms: { origin: i32(0, 0) },
      }
    : { ...copyStep(image), name };
  const feeds = [{ name: 'src', input: step.inputs.src, from: 'memory', bands: 1 } as const];
  const parts = [{ step, code: step, image, feeds, x: 0, y: 0 }];
  const outputs = [{ name: undefined, format: image }];
  return programOf(parts, outputs, mapRun(outputs, parts));
}

/** Fills `target`, which has one band, from the bands of `source`. */
export function gather(
  { edge }: Read,
  source: Surface,
  target: Surface,
  maxGroups: number,
): { view: BoundView; dispatches: Dispatch[] } {
  const { image, border } = edge.input;
  const { rect } = target;
  const program = copyProgram('gather', image, border === 'wrap');
  const output = viewOf(target, image, rect.y, 0, 0);
  const dispatches: Dispatch[] = [];
  const imageRows = boundsOf(image).height;
  for (let y = rect.y; y < rect.y + rect.height;) {
    const row = y % imageRows;
    const [{ rows }] = piecesOf(source, row + edge.y, Math.min(rect.y + rect.height - y, imageRows - row));
    const inputs = [viewOf(source, image, row + edge.y, edge.x, edge.y)];
    addDispatches(
      dispatches,
      program,
      { ...rect, y, height: rows },
      { outputs: [output], scratch: {}, inputs },
      maxGroups,
    );
    y += rows;
  }
  // A run may start a little left of the pixels that it needs.
  return { view: { ...output, seam: { x: rect.x - ROW_PIXELS, y: rect.y } }, dispatches };
}

/** Copies `source`, which has one band, into the bands of `target`. */
export function scatter(image: GpuImage, source: Surface, target: Surface, maxGroups: number): Dispatch[] {
  const { rect } = source;
  const program = copyProgram('scatter', image, false);
  const inputs = [viewOf(source, image, rect.y, 0, 0)];
  const dispatches: Dispatch[] = [];
  for (const { y, rows } of piecesOf(target, rect.y, rect.height)) {
    const outputs = [viewOf(target, image, y, 0, 0)];
    addDispatches(
      dispatches,
      program,
      { ...rect, y, height: rows },
      { outputs, scratch: {}, inputs },
      maxGroups,
    );
  }
  return dispatches;
}
