import { table } from './table.js';

/** @typedef {import('../page/suite.ts').Row} Row */

const WORST_ROWS = 40;

/** @type {(rows: Row[], keyOf: (row: Row) => string) => Row[][]} */
function grouped(rows, keyOf) {
  /** @type {Map<string, Row[]>} */
  const groups = new Map();
  for (const row of rows) (groups.get(keyOf(row)) ?? groups.set(keyOf(row), []).get(keyOf(row)))?.push(row);
  return [...groups.values()];
}

/** @type {(...keys: string[]) => (row: Row) => string} */
const by =
  (...keys) =>
  (row) =>
    keys.map((key) => String(row[key])).join(' ');

/**
 * The registry suite in short: its failures, its worst rows, and a summary for each size and format.
 * @param {Record<string, string>} columns
 * @param {Row[]} rows
 */
export function digest(columns, rows) {
  const failed = grouped(
    rows.filter(({ error }) => error),
    by('name', 'format'),
  ).map(([row]) => row);
  // Small images are bound by the host, so their ratios would bury the others.
  const ranked = rows
    .filter(({ error }) => !error)
    .toSorted((a, b) => Number(b.pixels) - Number(a.pixels) || Number(b.overFloor) - Number(a.overFloor));
  const worst = grouped(ranked, by('name', 'size', 'format')).map(([row]) => row);
  const summary = grouped(ranked, by('size', 'format')).map((group) => ({
    ...group[0],
    note: undefined,
    passes: undefined,
    cases: group.length,
    median: group[group.length >> 1].overFloor,
    nearFloor: group.filter(({ overFloor }) => Number(overFloor) <= 1.25).length,
  }));
  const rate = Number(ranked[0]?.bytes) / Number(ranked[0]?.floorMs) / 1e6;
  return [
    table(columns, [...failed, ...worst.slice(0, WORST_ROWS)]),
    'The largest size comes first, and an op in one format shows only its worst view and input.',
    table(
      {
        size: 'Size',
        format: 'Format',
        cases: 'Cases',
        nearFloor: 'Within 1.25 × floor',
        median: 'Median / floor',
        overFloor: 'Worst / floor',
        name: 'Worst op',
      },
      summary,
    ),
    ...(rate
      ? [`The floor is input plus output bytes at ${rate.toFixed(1)} GB/s, the rate of a u8c4 copy.`]
      : []),
  ].join('\n\n');
}
