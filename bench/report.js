// `npm run bench:report -- FILE.json...`: puts results into docs/performance.md and docs/speed.svg.
// A section that the files do not cover stays as it is. Where two cover it, the later file wins.
import { readFileSync, writeFileSync } from 'node:fs';
import { chart } from './launcher/chart.js';
import { by, digest, grouped } from './launcher/digest.js';
import { table } from './launcher/table.js';

/** @typedef {import('./launcher/results.js').Run} Run */
/** @typedef {import('./page/suite.ts').Row} Row */

const PAGE = new URL('../docs/performance.md', import.meta.url);
const CHART = new URL('../docs/speed.svg', import.meta.url);

/**
 * A row for each op and format, with its time at each size and its ratio to the floor at the largest.
 * @param {Row[]} rows
 */
function everyOp(rows) {
  const ascending = rows.toSorted((a, b) => Number(a.pixels) - Number(b.pixels));
  const sizes = [...new Set(ascending.filter(({ size }) => size).map(by('size')))];
  const merged = grouped(ascending, by('name', 'format')).map((group) => ({
    ...group.at(-1),
    error: group.find(({ error }) => error)?.error,
    ...Object.fromEntries(group.map(({ size, ms }) => [size, ms])),
  }));
  const times = Object.fromEntries(sizes.map((size) => [size, `${size}, ms`]));
  return table(
    { name: 'Op', format: 'Format', ...times, overFloor: `Time / floor at ${sizes.at(-1)}` },
    merged.toSorted((a, b) => by('name')(a).localeCompare(by('name')(b))),
  );
}

/**
 * The text of each section that a run covers, by its marker's name.
 * @param {Run} run
 * @returns {string[][]}
 */
function sections({ machine, settings, tables, results }) {
  const peer = machine.openCl ? ` The OpenCL peer is ${machine.openCl}.` : '';
  const hardware = ['hardware', `Measured on ${machine.adapter}, in Chromium ${machine.browser}.${peer}`];
  return Object.entries(results).flatMap(([suite, rows]) => {
    if (rows.length === 0) return [];
    const { title, columns, summary = '' } = tables[suite];
    if (suite === 'registry')
      return [settings.breadth ? ['breadth', digest(columns, rows)] : ['registry', everyOp(rows)]];
    const section = [suite, `${title}:\n\n${table(columns, rows)}\n\n${summary}`.trim()];
    return suite === 'ops' ? [section, hardware] : [section];
  });
}

/** @param {Run} run */
function writeChart({ machine, settings: { size }, results }) {
  const bars = (results.ops ?? [])
    .filter(({ speedUp, error }) => speedUp && !error)
    .map(({ name, speedUp }) => ({ name: String(name), value: Number(speedUp) }));
  const title = `Speed-up over OpenCV's OpenCL at ${size.width} × ${size.height}, ${machine.adapter}`;
  if (bars.length > 0) writeFileSync(CHART, chart(title, bars));
}

/** @param {string} path */
function readRun(path) {
  /** @type {Run} */
  const run = JSON.parse(readFileSync(path, 'utf8'));
  if (!run.tables) throw new Error(`${path} was not written by \`npm run bench -- --out\``);
  if (run.settings.software) throw new Error(`${path} was run with --software, whose times mean nothing`);
  return run;
}

try {
  const runs = process.argv.slice(2).map(readRun);
  if (runs.length === 0) throw new Error('Usage: npm run bench:report -- FILE.json...');
  let page = readFileSync(PAGE, 'utf8');
  for (const [name, text] of runs.flatMap(sections)) {
    const [open, close] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
    const [start, end] = [page.indexOf(open), page.indexOf(close)];
    if (start < 0 || end < start) throw new Error(`docs/performance.md lacks ${open} and ${close}`);
    page = `${page.slice(0, start)}${open}\n\n${text}\n\n${page.slice(end)}`;
  }
  writeFileSync(PAGE, page);
  runs.forEach(writeChart);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
