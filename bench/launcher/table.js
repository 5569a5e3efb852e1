/** @typedef {Record<string, string>} Columns */

/** @param {unknown} value */
function cell(value) {
  if (typeof value !== 'number') return typeof value === 'string' ? value.replace(/[|\s]+/g, ' ') : '';
  return String(value >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

/** @param {unknown[]} values */
const line = (values) => `| ${values.map(cell).join(' | ')} |`;

/** @param {Columns} columns */
function headings(columns) {
  const names = [...Object.values(columns), 'Notes'];
  return `${line(names)}\n${line(names.map(() => '---'))}`;
}

/**
 * @param {string} title
 * @param {Columns} columns
 */
export function header(title, columns) {
  return `\n## ${title}\n\n${headings(columns)}`;
}

/**
 * @param {Columns} columns
 * @param {import('../page/suite.ts').Row[]} rows
 */
export function table(columns, rows) {
  return [headings(columns), ...rows.map((row) => lines(row, columns))].join('\n');
}

/**
 * A table without notes or passes.
 * @param {Columns} columns
 * @param {import('../page/suite.ts').Row[]} rows
 */
export function plainTable(columns, rows) {
  const keys = Object.keys(columns);
  return [Object.values(columns), keys.map(() => '---'), ...rows.map((row) => keys.map((key) => row[key]))]
    .map(line)
    .join('\n');
}

/**
 * A row, and under it its passes.
 * @param {import('../page/suite.ts').Row} row
 * @param {Columns} columns
 */
export function lines(row, columns) {
  const passes = (row.passes ?? []).map(({ name, count, ms }) => ({
    name: `↳ ${name}${count > 1 ? ` × ${count}` : ''}`,
    ms,
  }));
  /** @type {import('../page/suite.ts').Row[]} */
  const rows = [row, ...passes];
  return rows
    .map((each) =>
      line([
        ...Object.keys(columns).map((key) => each[key]),
        each.error ? `FAILED: ${each.error}` : each.note,
      ]),
    )
    .join('\n');
}
