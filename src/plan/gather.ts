import copyBordered from '../../shaders/lib/copy-bordered.wgsl';
import { modulo } from '../core/border.ts';
import { boundsOf, shift, type Rect } from '../core/rect.ts';
import { i32, type MapStep } from '../core/step.ts';
import { viewOf, type Dispatch, type View } from './commands.ts';
import { copyStep, Node, type Edge } from './graph.ts';
import { groupsOf, programsOf } from './program.ts';
import { alignLeft, neededBy, requested } from './regions.ts';
import { bandIndex, bandRect, ROW_PIXELS, type Surface } from './surface.ts';

/** A wrapped range as a start inside 0…size-1 and a length, or all of it if that is about as short. */
function wrapRange(start: number, length: number, size: number, margin: number): [number, number] {
  return length + 2 * margin < size ? [modulo(start, size), length] : [0, size];
}

/**
 * The rectangle to copy together, in the input's own coordinates, if what `tile` reads through `edge`
 * spans bands. Under a wrapped border it may run past the right and bottom edges.
 */
export function gatherRect(edge: Edge, tile: Rect): Rect | undefined {
  const { surface, streamed } = edge.from;
  if (streamed || surface!.bands.length === 1) return undefined;
  const need = neededBy(edge, tile);
  if (bandIndex(surface!, need.y) === bandIndex(surface!, need.y + need.height - 1)) return undefined;
  const { image, border } = edge.input;
  if (border !== 'wrap') return alignLeft(shift(need, -edge.x, -edge.y), image);
  const asked = requested(edge, tile);
  const [x, width] = wrapRange(asked.x, asked.width, image.width, ROW_PIXELS);
  const [y, height] = wrapRange(asked.y, asked.height, image.height, 0);
  return alignLeft({ x, y, width, height }, image);
}

/** Fills `target` from the bands of the edge's node, one dispatch for each. */
export function gather(edge: Edge, target: Surface): { view: View; dispatches: Dispatch[] } {
  const { image, border } = edge.input;
  const { rect } = target;
  const source = edge.from.surface!;
  const wraps = border === 'wrap';
  const inputs = { src: { image, border, region: 'all' } } as const;
  const step: MapStep = wraps
    ? { kind: 'map', name: 'gather', inputs, wgsl: copyBordered, uniforms: { origin: i32(0, 0) } }
    : { ...copyStep(image), name: 'gather' };
  const pass = new Node(image, step);
  pass.members.push(pass);
  pass.reads.push(pass.connect('src', step.inputs.src, { node: new Node(image), x: 0, y: 0 }));
  const [program] = programsOf(pass);

  const dispatches: Dispatch[] = [];
  const output = viewOf(target, image, rect.y, 0, 0);
  const rows = boundsOf(image).height;
  for (let y = rect.y; y < rect.y + rect.height;) {
    const row = y % rows;
    const band = bandRect(source, bandIndex(source, row + edge.y));
    const height = Math.min(
      rect.y + rect.height - y,
      band.y + band.height - edge.y - row,
      rows - row,
      2 ** 16,
    );
    const tile = { ...rect, y, height };
    const input = viewOf(source, image, row + edge.y, edge.x, edge.y);
    const cost = program.cost * tile.width * height;
    const slots = [output.slot, input.slot];
    dispatches.push({ program, tile, groups: groupsOf(program, tile), output, inputs: [input], slots, cost });
    y += height;
  }
  // A run may start a little left of the pixels that it needs.
  return { view: { ...output, seam: { x: rect.x - ROW_PIXELS, y: rect.y } }, dispatches };
}
