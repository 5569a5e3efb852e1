import { roundHalfEven } from '../../core/format.ts';

export interface HoughSteps {
  readonly rho: number;
  readonly theta: number;
  readonly minTheta: number;
  readonly maxTheta: number;
}

/**
 * The cells that votes fall in: a row for each angle and a column for each distance, with a margin of one all round.
 * Every number is rounded to f32 where OpenCV's is, since the last bit decides some votes.
 */
export class HoughGrid {
  readonly angles: number;
  readonly rowCells: number;
  /** The column of the lines through (0, 0). */
  readonly originCell: number;
  readonly #rho: number;
  readonly #theta: number;
  readonly #minTheta: number;

  constructor(width: number, height: number, { rho, theta, minTheta, maxTheta }: HoughSteps) {
    this.#rho = Math.fround(rho);
    this.#theta = Math.fround(theta);
    this.#minTheta = Math.fround(minTheta);
    const steps = Math.floor((maxTheta - minTheta) / this.#theta);
    // Half a turn on, the lines are those of the first angle again.
    const comesRound = steps > 0 && Math.abs(Math.PI - steps * this.#theta) < this.#theta / 2;
    this.angles = comesRound ? steps : steps + 1;
    const distances = roundHalfEven(Math.fround((2 * (width + height) + 1) / this.#rho));
    this.rowCells = distances + 2;
    this.originCell = Math.trunc((distances - 1) / 2) + 1;
  }

  get cells(): number {
    return (this.angles + 2) * this.rowCells;
  }

  /** The cosine and sine of each angle, in cells a pixel. */
  normals(): Float32Array<ArrayBuffer> {
    const normals = new Float32Array(2 * this.angles);
    const scale = Math.fround(1 / this.#rho);
    for (
      let row = 0, angle = this.#minTheta;
      row < this.angles;
      row++, angle = Math.fround(angle + this.#theta)
    ) {
      normals[2 * row] = Math.cos(angle) * scale;
      normals[2 * row + 1] = Math.sin(angle) * scale;
    }
    return normals;
  }

  rhoOf(cell: number): number {
    return Math.fround(((cell % this.rowCells) - this.originCell) * this.#rho);
  }

  thetaOf(cell: number): number {
    return Math.fround(this.#minTheta + Math.fround((Math.floor(cell / this.rowCells) - 1) * this.#theta));
  }
}
