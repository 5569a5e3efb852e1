import type { EdgeMap } from './edge-map.ts';
import { pointOn, sureness, type Line } from './lines.ts';

/** How far an edge may stray from its line, as a curled receipt's does. */
const STRAY = 2;
/** How far inside its edge the paper's colour is taken. */
const MARGIN = 4;
/** The cosine of the largest angle between an edge and its line. */
const ALIGNED = 0.94;

/** What an edge counts for if the paper is its duller side. */
const DULLER = 0.8;

const MEASURES = ['seen', 'edge', 'paper', 'contrast'] as const;
type Measure = (typeof MEASURES)[number];
type Sums = Record<Measure, Float32Array>;

const ramp = (value: number, from: number, to: number): number =>
  Math.min(Math.max((value - from) / (to - from), 0), 1);

/** What lies along a line, summed so that any stretch of it is judged at once. */
export class Trace {
  readonly line: Line;
  readonly #reach: number;
  readonly #sums: Sums;

  constructor(edges: EdgeMap, line: Line) {
    this.line = line;
    this.#reach = Math.ceil(Math.hypot(edges.width, edges.height));
    const length = 2 * this.#reach + 1;
    this.#sums = Object.fromEntries(MEASURES.map((measure) => [measure, new Float32Array(length)])) as Sums;
    for (let index = 1; index < length; index++) {
      const here = measureAt(edges, line, index - this.#reach);
      for (const measure of MEASURES)
        this.#sums[measure][index] = this.#sums[measure][index - 1] + (here?.[measure] ?? 0);
    }
  }

  /** Between two positions: how many pixels are in the picture, are an edge, or have paper beside them; or their contrast. */
  total(measure: Measure, from: number, to: number): number {
    return this.#upTo(measure, to) - this.#upTo(measure, from);
  }

  #upTo(measure: Measure, position: number): number {
    return this.#sums[measure][Math.min(Math.max(Math.round(position) + this.#reach, 0), 2 * this.#reach)];
  }
}

function measureAt(edges: EdgeMap, line: Line, position: number): Record<Measure, number> | undefined {
  const pixelAt = (inward: number): number => {
    const { x, y } = pointOn(line, position, inward);
    return edges.pixelAt(x, y);
  };
  const inside = pixelAt(MARGIN);
  if (inside < 0 || pixelAt(-1) < 0) return undefined;
  let [rise, fall] = [0, 0];
  for (let inward = -STRAY; inward <= STRAY; inward++) {
    const pixel = pixelAt(inward);
    const slope = edges.slope(pixel, line.normal);
    if (Math.abs(slope) > ALIGNED * edges.strength(pixel))
      [rise, fall] = [Math.max(rise, slope), Math.max(fall, -slope)];
  }
  const steepest = Math.max(rise, fall);
  // Paper may be a little duller than the table, but not much.
  const edge = Math.max(sureness(rise), DULLER * sureness(fall) * ramp(fall, 0.12, 0.06));
  // Paper is light, pale and plain, at least in its margin.
  const plain = ramp(edges.strength(pixelAt(MARGIN + 1)), 0.5 * steepest + 0.01, 0.1 * steepest + 0.005);
  const paper = ramp(edges.lightness(inside), 0.15, 0.35) * ramp(edges.saturation(inside), 0.6, 0.4) * plain;
  return { seen: 1, edge, paper, contrast: steepest };
}
