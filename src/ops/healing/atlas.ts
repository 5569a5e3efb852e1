import { roundUp } from '../../core/format.ts';
import { grow, union, type Point, type Rect } from '../../core/rect.ts';
import { i32, type Code } from '../../core/step.ts';
import { scaleRect, type Footprint } from './footprint.ts';

// The parts of an image that lie near a mask, packed side by side, so that a wire across a photo costs no more than
// a spot of its area. The image is cut into square cells, and each cell near the mask has a slot in the atlas.
// Level n of a pyramid is the image at 1 / 2^n of its size: the same cells in the same slots, but smaller.

/** As f32 × 4 this is 32 MiB. Where a mask needs more, the finest levels are left out. */
const MOST_PIXELS = 2 ** 21;
/** Slots in a row of the atlas. */
const ACROSS = 8;
/** The planner cuts no tile narrower than this, and a tile should not have to read from two cells far apart. */
const LEAST_SLOT = 16;

export interface Atlas {
  /** The image's. */
  readonly width: number;
  readonly height: number;
  readonly finest: number;
  readonly coarsest: number;
  /** A cell's side at level 0: a power of two. */
  readonly side: number;
  /** For each slot, its cell's column and row. */
  readonly cells: readonly Point[];
  /** The rectangle of cells that holds those. */
  readonly grid: Rect;
  /** For each cell of `grid`, its slot or −1; then `cells`. */
  readonly table: Int32Array<ArrayBuffer>;
}

function pack(
  image: Rect,
  { spans, bounds }: Footprint,
  reach: number,
  side: number,
): Pick<Atlas, 'cells' | 'grid' | 'table'> {
  const cellsNear = (rect: Rect): Rect => {
    const { x, y, width, height } = grow(rect, reach, reach);
    const [left, top] = [x, y].map((start) => Math.floor(Math.max(start, 0) / side));
    const right = Math.ceil(Math.min(x + width, image.width) / side);
    const bottom = Math.ceil(Math.min(y + height, image.height) / side);
    return { x: left, y: top, width: right - left, height: bottom - top };
  };
  const grid = cellsNear(bounds);
  const isNear = new Uint8Array(grid.width * grid.height);
  for (const span of spans) {
    const near = cellsNear(span);
    for (let row = 0; row < near.height; row++) {
      const first = (near.y + row - grid.y) * grid.width + near.x - grid.x;
      isNear.fill(1, first, first + near.width);
    }
  }
  const cells: Point[] = [];
  const count = isNear.reduce((sum, near) => sum + near, 0);
  const table = new Int32Array(isNear.length + 2 * roundUp(count, ACROSS)).fill(-1);
  isNear.forEach((near, index) => {
    if (!near) return;
    const cell = { x: grid.x + (index % grid.width), y: grid.y + Math.floor(index / grid.width) };
    table[index] = cells.length;
    table.set([cell.x, cell.y], isNear.length + 2 * cells.length);
    cells.push(cell);
  });
  return { cells, grid, table };
}

/** Holds all within `reach` pixels of the mask, at levels up to where the mask is at most `lastDepth` pixels deep. */
export function atlasOf(image: Rect, footprint: Footprint, reach: number, lastDepth: number): Atlas {
  const { width, height } = image;
  for (let finest = 0; ; finest++) {
    const coarsest = Math.max(finest, Math.ceil(Math.log2(footprint.depth / lastDepth)));
    const side = Math.max(LEAST_SLOT << finest, 1 << coarsest);
    const packed = pack(image, footprint, reach, side);
    if (roundUp(packed.cells.length, ACROSS) * (side >> finest) ** 2 <= MOST_PIXELS)
      return { width, height, finest, coarsest, side, ...packed };
  }
}

export function sizeAt({ side, cells }: Atlas, level: number): { width: number; height: number } {
  return { width: ACROSS * (side >> level), height: Math.ceil(cells.length / ACROSS) * (side >> level) };
}

/** The part of the image that a tile of the finest level shows. */
export function shownBy({ side, cells, finest }: Atlas, tile: Rect): Rect {
  const { x, y, width, height } = scaleRect(tile, 1 << finest);
  let shown: Rect | undefined;
  for (let row = Math.floor(y / side); row * side < y + height; row++) {
    for (let column = Math.floor(x / side); column * side < x + width; column++) {
      const cell = cells[Math.min(row * ACROSS + column, cells.length - 1)];
      shown = union(shown, { x: cell.x * side, y: cell.y * side, width: side, height: side });
    }
  }
  return shown!;
}

/** Completes code that includes shaders/healing/atlas.wgsl. */
export function atLevel<C extends Code>(atlas: Atlas, level: number, code: C): C {
  const { grid, side, table } = atlas;
  const uniforms = {
    grid: i32(grid.x, grid.y, grid.width, grid.height),
    extent: i32(Math.ceil(atlas.width / 2 ** level), Math.ceil(atlas.height / 2 ** level)),
    level: i32(level),
    cell_bits: i32(Math.log2(side) - level),
    ...code.uniforms,
  };
  return { ...code, constants: { ACROSS, ...code.constants }, uniforms, data: { table } };
}
