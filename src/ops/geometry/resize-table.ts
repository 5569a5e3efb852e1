import { clamp, roundHalfEven } from '../../core/format.ts';
import { tapsOf, type Axis, type FilterName, type Taps } from './resize-filters.ts';

const REMEMBERED_TABLES = 16;
const FIXED_POINT_ONE = 2048;

export interface Table {
  /**
   * For each output: its first position, its last, then its weights. They lie four to a vector, in planes of
   * one vector an output, so that neighbouring threads read neighbouring memory.
   */
  readonly vectors: Float32Array<ArrayBuffer>;
  readonly outputs: number;
  /** The most that any output has. */
  readonly taps: number;
}

/**
 * How OpenCV rounds the weights for u8. Across, unlike down, a pair that reaches past an edge gives all its
 * weight to one tap.
 */
export type Rounding = 'none' | 'across' | 'down';

function rounded({ first, weights }: Taps, { from }: Axis, rounding: Rounding): Taps {
  const pastEdge = rounding === 'across' && weights.length === 2 && (first < 0 || first >= from - 1);
  if (pastEdge) return { first: clamp(first, 0, from - 1), weights: [1] };
  const round = (weight: number): number => roundHalfEven(weight * FIXED_POINT_ONE) / FIXED_POINT_ONE;
  return { first, weights: rounding === 'none' ? weights : weights.map(round) };
}

function build(filter: FilterName, axis: Axis, rounding: Rounding): Table {
  const outputs = axis.to;
  const all = Array.from({ length: outputs }, (_, n) => rounded(tapsOf(filter, n, axis), axis, rounding));
  const taps = all.reduce((most, { weights }) => Math.max(most, weights.length), 0);
  const vectors = new Float32Array(4 * outputs * Math.ceil((taps + 2) / 4));
  all.forEach(({ first, weights }, output) => {
    vectors[4 * output] = first;
    vectors[4 * output + 1] = first + weights.length - 1;
    for (let slot = 2; slot < weights.length + 2; slot++) {
      vectors[4 * ((slot >> 2) * outputs + output) + (slot & 3)] = weights[slot - 2];
    }
  });
  return { vectors, outputs, taps };
}

/** From the least recently used. */
const tables = /* @__PURE__ */ new Map<string, Table>();

/** A repeated call gives the same array, which is therefore uploaded once. */
export function tableOf(filter: FilterName, axis: Axis, rounding: Rounding): Table {
  const key = `${filter} ${axis.from} ${axis.to} ${axis.scale} ${rounding}`;
  const table = tables.get(key) ?? build(filter, axis, rounding);
  tables.delete(key);
  tables.set(key, table);
  if (tables.size > REMEMBERED_TABLES) tables.delete(tables.keys().next().value!);
  return table;
}

/** The start and length of the input that a range of outputs reads. No table leaves the axis as it is. */
export function spanOf(table: Table | undefined, start: number, length: number): [number, number] {
  if (!table) return [start, length];
  const entry = (output: number): number => 4 * clamp(output, 0, table.outputs - 1);
  const first = table.vectors[entry(start)];
  return [first, table.vectors[entry(start + length - 1) + 1] - first + 1];
}
