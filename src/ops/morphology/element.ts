import { mustBe } from '../../core/errors.ts';
import { MAX_KERNEL_SIZE } from '../../core/limits.ts';

/** The largest side of a shape that is not a rectangle, and so may cost a tap for each of its pixels. */
const MAX_SHAPE_SIZE = 255;
/** How far the one-pass kernel sees. */
const SMALL_REACH = 2;
/** A shorter line saves too few taps to pay for its pass. */
const SHORTEST_LINE = 3;

type Size = readonly [number, number];

/** The offsets that one pass compares. */
export interface Taps {
  /** x and y in turn. */
  readonly offsets: Int32Array<ArrayBuffer>;
  /** Bounds on their distance across and down. */
  readonly reach: Size;
  /** The same offsets as bits of a 5 × 5 square, or 0 if they do not fit it. */
  readonly mask: number;
}

/** A structuring element, iterations included: `passes` over one bordered image, `repeats` times. */
export interface Element {
  readonly passes: readonly Taps[];
  readonly repeats: number;
}

function tapsAmong(xs: number[], ys: number[], has?: (x: number, y: number) => unknown): Taps {
  const reach = [Math.max(-xs[0], xs.at(-1)!), Math.max(-ys[0], ys.at(-1)!)] as const;
  const offsets: number[] = [];
  let mask = 0;
  for (const y of ys) {
    for (const x of xs) {
      if (has && !has(x, y)) continue;
      offsets.push(x, y);
      mask |= 1 << (5 * y + x + 12);
    }
  }
  return { offsets: new Int32Array(offsets), reach, mask: Math.max(...reach) > SMALL_REACH ? 0 : mask };
}

const span = (before: number, after: number): number[] =>
  Array.from({ length: before + after + 1 }, (_, index) => index - before);

/** Each pass's offsets along a side of a rectangle. After the first, a pass triples the length covered. */
function stepsAlong(size: number, iterations: number): number[][] {
  const [before, after] = [(size >> 1) * iterations, ((size - 1) >> 1) * iterations];
  if (before + after >= MAX_KERNEL_SIZE) {
    throw mustBe(
      'the side that iterations add up to',
      `at most ${MAX_KERNEL_SIZE}`,
      before + after + 1,
      'limit',
    );
  }
  let [left, right] = [Math.min(before, SMALL_REACH), Math.min(after, SMALL_REACH)];
  const steps = [span(left, right)];
  while (left < before) {
    const length = left + right + 1;
    const [back, on] = [Math.min(length, before - left), Math.min(length, after - right)];
    steps.push(back + on > length ? [-back, 0, on] : [-back, on]);
    left += back;
    right += on;
  }
  return steps;
}

function rectangle(size: Size, iterations: number): Element {
  const [across, down] = size.map((side) => stepsAlong(side, iterations));
  const passes = (across.length > down.length ? across : down).map((_, pass) => {
    const taps = tapsAmong(across[pass] ?? [0], down[pass] ?? [0]);
    // Later passes share one kernel, so that a slider compiles nothing.
    return pass ? { ...taps, mask: 0 } : taps;
  });
  return { passes, repeats: 1 };
}

/** The stretches of rows that a shape covers in one of its columns, each as its first and last row. */
function runsIn(ys: number[], has: (y: number) => unknown): [number, number][] {
  const runs: [number, number][] = [];
  for (const y of ys.filter(has)) {
    const last = runs.at(-1);
    if (last?.[1] === y - 1) last[1] = y;
    else runs.push([y, y]);
  }
  return runs;
}

/**
 * A first pass covers a line as tall as the shape's shortest column, and the second lays that line over the shape.
 * So an ellipse of 15 takes 5 + 39 taps in place of 169.
 */
function byColumns(xs: number[], ys: number[], has: (x: number, y: number) => unknown): Taps[] | undefined {
  const columns = xs.map((x) => runsIn(ys, (y) => has(x, y)));
  const length = columns.flat().reduce((least, [first, last]) => Math.min(least, last - first + 1), Infinity);
  if (length < SHORTEST_LINE) return undefined;
  const [above, below] = [length >> 1, (length - 1) >> 1];
  const isAnchor = (x: number, y: number): boolean =>
    columns[x - xs[0]].some(
      ([first, last]) =>
        y === last - below || (y > first && y < last - below && (y - first) % length === above),
    );
  const anchors = tapsAmong(xs, ys.slice(above, ys.length - below), isAnchor);
  return [...rectangle([1, length], 1).passes, { ...anchors, mask: 0 }];
}

function create(shape: string | readonly number[], size: Size, iterations: number): Element {
  if (shape === 'rect') return rectangle(size, iterations);
  if (Math.max(...size) > MAX_SHAPE_SIZE) {
    throw mustBe('ksize', `at most ${MAX_SHAPE_SIZE} unless the shape is 'rect'`, size, 'limit');
  }
  const [width, height] = size;
  const [left, top] = [width >> 1, height >> 1];
  const [xs, ys] = [span(left, width - 1 - left), span(top, height - 1 - top)];
  const has = (x: number, y: number): unknown => {
    if (shape === 'cross') return !x || !y;
    if (shape !== 'ellipse') return shape[(y + top) * width + x + left];
    return Math.abs(x) <= Math.round(top && left * Math.sqrt(1 - (y / top) ** 2));
  };
  const taps = tapsAmong(xs, ys, has);
  if (taps.offsets.length === 2 * width * height) return rectangle(size, iterations);
  const inTwoSteps = taps.mask ? undefined : byColumns(xs, ys, has);
  return { passes: inTwoSteps ?? [taps], repeats: iterations };
}

const recent = /* @__PURE__ */ new Map<string, Element>();

/** The element of a named shape or a row-major kernel, anchored at half its size. */
export function elementOf(shape: string | readonly number[], size: Size, iterations: number): Element {
  const key = [shape, size, iterations].join();
  if (recent.size > 16) recent.clear();
  if (!recent.has(key)) recent.set(key, create(shape, size, iterations));
  return recent.get(key)!;
}
