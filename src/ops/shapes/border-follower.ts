import type { Point } from '../../core/rect.ts';
import { rowWords, WORD_PIXELS } from '../regions/forest.ts';

/** The eight directions, anticlockwise on the screen from the east. */
const ACROSS = [1, 1, 0, -1, -1, -1, 0, 1];
const DOWN = [0, -1, -1, -1, 0, 1, 1, 1];
const EAST = 0;
const WEST = 4;
const HALF_TURN = 4;

const has = (plane: Int32Array, pixel: number): boolean => (plane[pixel >> 5] & (1 << pixel)) !== 0;

function mark(plane: Int32Array, pixel: number): void {
  plane[pixel >> 5] |= 1 << pixel;
}

export interface Following {
  /** Leaves out holes, and whatever lies in them. */
  readonly outermost: boolean;
  /** Gives the points along a straight stretch too, and not only its ends. */
  readonly everyPoint: boolean;
  readonly offset: Point;
}

/**
 * Suzuki and Abe's border following, on planes of one bit a pixel, so that the scan passes over 32 like pixels at
 * once. A pixel is the index of its bit. The planes have an empty frame, so every pixel has eight neighbours.
 */
export class BorderFollower {
  /** In the order in which the scan met them. */
  readonly borders: Point[][] = [];
  readonly #following: Following;
  readonly #stride: number;
  /** From a pixel to its neighbour in each direction. */
  readonly #steps: Int32Array;
  readonly #members: Int32Array;
  /** The pixels on a border that has been followed. */
  readonly #visited: Int32Array;
  /** Of those, the ones whose border passed between them and the zero to their east. */
  readonly #passedEast: Int32Array;

  /** `packed` is as `packMask` gives it. */
  constructor(packed: Int32Array, width: number, following: Following) {
    const words = rowWords(width);
    const height = packed.length / words;
    this.#following = following;
    this.#stride = words + 1;
    this.#steps = Int32Array.from(ACROSS, (x, direction) => x + DOWN[direction] * this.#stride * WORD_PIXELS);
    this.#members = new Int32Array(this.#firstWord(height + 1));
    this.#visited = new Int32Array(this.#members.length);
    this.#passedEast = new Int32Array(this.#members.length);
    for (let y = 0; y < height; y++)
      this.#members.set(packed.subarray(y * words, (y + 1) * words), this.#firstWord(y));
  }

  /** Follows the borders that start in a row. Rows must come in order. */
  scan(y: number): void {
    const { outermost } = this.#following;
    const members = this.#members;
    const first = this.#firstWord(y);
    const end = first + this.#stride;
    let isEnclosed = false;
    for (let word = first; word < end; word++) {
      const bits = members[word];
      for (let changes = bits ^ ((bits << 1) | (members[word - 1] >>> 31)); changes; changes &= changes - 1) {
        const bit = 31 - Math.clz32(changes & -changes);
        const pixel = word * WORD_PIXELS + bit;
        const x = pixel - first * WORD_PIXELS;
        if (bits & (1 << bit)) {
          if (!isEnclosed && !has(this.#visited, pixel)) this.#follow(pixel, x, y, WEST);
        } else if (outermost) {
          // Only outermost borders are followed, so a gap that none has passed is in a hole.
          isEnclosed = !has(this.#passedEast, pixel - 1);
        } else if (!has(this.#passedEast, pixel - 1)) {
          this.#follow(pixel - 1, x - 1, y, EAST);
        }
      }
    }
  }

  #firstWord(y: number): number {
    return 1 + (y + 1) * this.#stride;
  }

  /** Walks once round the border between the pixel `start` and the zero in the direction `outside`. */
  #follow(start: number, startX: number, startY: number, outside: number): void {
    const { everyPoint, offset } = this.#following;
    const members = this.#members;
    const steps = this.#steps;
    let x = startX + offset.x;
    let y = startY + offset.y;

    let back = (outside - 1) & 7;
    while (back !== outside && !has(members, start + steps[back])) back = (back - 1) & 7;
    if (back === outside) {
      mark(this.#passedEast, start);
      this.borders.push([{ x, y }]);
      return;
    }

    const points: Point[] = [];
    const lastBack = back;
    let pixel = start;
    do {
      let turned = back + 1;
      while (!has(members, pixel + steps[turned & 7])) turned++;
      const onward = turned & 7;
      mark(this.#visited, pixel);
      if (turned > EAST + 8) mark(this.#passedEast, pixel);
      if (everyPoint || onward !== (back ^ HALF_TURN)) points.push({ x, y });
      pixel += steps[onward];
      x += ACROSS[onward];
      y += DOWN[onward];
      back = onward ^ HALF_TURN;
    } while (pixel !== start || back !== lastBack);
    this.borders.push(points);
  }
}
