// `npm run bench`: runs the suites in Chromium, a case at a time, and prints their tables.
import { writeFileSync } from 'node:fs';
import { openBrowser } from './launcher/browser.js';
import { startOpenCl } from './launcher/opencl.js';
import { parseOptions, USAGE } from './launcher/options.js';
import { header, lines } from './launcher/table.js';

/** @typedef {import('./page/suite.ts').Row} Row */

/** @param {unknown} error */
function fail(error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

/**
 * @param {Awaited<ReturnType<typeof openBrowser>>} browser
 * @param {string} suite
 * @param {(row: Row) => void} record
 */
async function runSuite(browser, suite, record) {
  const { title, columns, count, ranked } = await browser.call('describe', suite);
  // A ranked table can only be printed at the end, so its rows first go by as progress.
  const print = ranked ? console.error : console.log;
  print(header(title, columns));
  /** @type {Row[]} */
  const rows = [];
  for (let index = 0; index < count; index++) {
    const label = await browser.call('label', suite, index);
    const cells = await browser.call('measure', suite, index).catch(async (error) => {
      await browser.restart();
      return { error: error.message };
    });
    if (!cells) continue;
    const row = { ...label, ...cells };
    if (row.error) process.exitCode = 1;
    rows.push(row);
    record(row);
    print(lines(row, columns));
  }
  const { order, summary } = await browser.call('conclude', suite, rows);
  if (ranked)
    console.log(
      [header(title, columns), ...order.map((/** @type {Row} */ row) => lines(row, columns))].join('\n'),
    );
  if (summary) console.log(`\n${summary}`);
}

async function main() {
  const { help, suites, out, timeoutMs, settings } = parseOptions();
  if (help) return console.log(USAGE);
  const openCl = settings.opencl ? startOpenCl(timeoutMs / 2) : undefined;
  let browser;
  try {
    // Without a device the run fails, but still measures everything else.
    const openClDevice = await openCl?.device.catch(fail);
    browser = await openBrowser({ ...settings, opencl: Boolean(openClDevice) }, timeoutMs, openCl?.time);
    const machine = { ...browser.machine, openCl: openClDevice };
    console.log(`Adapter: ${machine.adapter}\nBrowser: Chromium ${machine.browser}`);
    if (machine.openCl) console.log(`OpenCL: ${machine.openCl}`);
    /** @type {Record<string, Row[]>} */
    const results = {};
    for (const suite of suites) {
      await runSuite(browser, suite, (row) => {
        (results[suite] ??= []).push(row);
        // Written after each row, so that a run that is cut short keeps what it measured.
        if (out) writeFileSync(out, `${JSON.stringify({ machine, settings, results }, null, 2)}\n`);
      }).catch(fail);
    }
  } finally {
    openCl?.close();
    await browser?.close();
  }
}

await main().catch(fail);
