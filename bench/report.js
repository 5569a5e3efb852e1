// `npm run bench:report -- FILE.json...`: puts results into docs/performance.md and docs/speed.svg.
// A section that the files do not cover stays as it is. Where two cover it, the later file wins.
import { readFileSync, writeFileSync } from 'node:fs';
import { chart } from './launcher/chart.js';
import { plainTable } from './launcher/table.js';

/** @typedef {import('./launcher/results.js').Run} Run */

const PAGE = new URL('../docs/performance.md', import.meta.url);
const CHART = new URL('../docs/speed.svg', import.meta.url);

/**
 * What the page shows of each suite, beside its summary. The rest is in the benchmark's own output.
 * @type {Record<string, { columns: string[], rows?: RegExp }>}
 */
const SHOWN = {
  files: { columns: ['name', 'file', 'ms', 'canvasMs', 'vipsMs'], rows: /^File|PNG/ },
  ops: { columns: [] },
  jobs: { columns: ['name', 'ms', 'openClMs', 'speedUp'] },
  editing: { columns: ['name', 'ms'], rows: /^(?!heal|inpaint|fastNl)|, 500 px/ },
};

/**
 * The text of each section that a run covers, by its marker's name.
 * @param {Run} run
 */
function sections({ tables, results }) {
  return Object.entries(SHOWN).flatMap(([suite, { columns, rows = /./ }]) => {
    if (!results[suite]?.length) return [];
    const failed = results[suite].find(({ error }) => error);
    if (failed) throw new Error(`${String(failed.name)} failed: ${failed.error}`);
    const headings = Object.entries(tables[suite].columns).filter(([key]) => columns.includes(key));
    const shown = results[suite].filter(({ name }) => rows.test(String(name)));
    const table = columns.length > 0 ? plainTable(Object.fromEntries(headings), shown) : '';
    return [[suite, `${table}\n\n${tables[suite].summary ?? ''}`.trim()]];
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
