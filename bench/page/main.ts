// What the launcher calls in the page.
import { createContext } from 'wgcv';
import { opsSuite } from '../suites/ops.ts';
import { registrySuite } from '../suites/registry.ts';
import { scaleSuite } from '../suites/scale.ts';
import { transferSuite } from '../suites/transfer.ts';
import { Inputs } from './inputs.ts';
import type { Bench, Row, Settings, Suite } from './suite.ts';

const SUITES: Record<string, (settings: Settings) => Suite> = {
  ops: opsSuite,
  registry: registrySuite,
  scale: scaleSuite,
  transfer: transferSuite,
};

/** Room for four inputs of every format at 24 MP. */
const MEMORY_BUDGET = 8 * 2 ** 30;

const suites = new Map<string, Suite>();
let settings: Settings;
let bench: Bench | undefined;

async function openBench(): Promise<Bench> {
  const context = await createContext({ memoryBudget: MEMORY_BUDGET });
  const { isFallbackAdapter, vendor, architecture, description } = context.device.adapterInfo;
  const isSoftware = isFallbackAdapter || /swiftshader|llvmpipe/i.test(vendor + architecture + description);
  if (isSoftware && !settings.software) {
    throw new Error(`${context.info.name} is a software adapter; pass --software to run on it anyway`);
  }
  void context.lost.then(() => (bench = undefined));
  return { context, inputs: new Inputs(context, settings.input) };
}

function suiteNamed(name: string): Suite {
  if (!Object.hasOwn(SUITES, name)) {
    throw new Error(`--suite must be among ${Object.keys(SUITES).join(', ')}, got '${name}'`);
  }
  if (!suites.has(name)) {
    const suite = SUITES[name](settings);
    const wanted = new RegExp(settings.filter);
    suites.set(name, {
      ...suite,
      cases: suite.cases.filter(({ label, always }) => always || wanted.test(label.name)),
    });
  }
  return suites.get(name)!;
}

/** Opens the device, and gives its name. */
export async function start(given: Settings): Promise<string> {
  settings = given;
  bench = await openBench();
  return bench.context.info.name;
}

export function describe(suite: string): object {
  const { title, columns, cases, rank } = suiteNamed(suite);
  return { title, columns, count: cases.length, ranked: Boolean(rank) };
}

export function label(suite: string, index: number): Row {
  return suiteNamed(suite).cases[index].label;
}

export async function measure(suite: string, index: number): Promise<Row | undefined> {
  const row: Row = {};
  bench ??= await openBench();
  try {
    if ((await suiteNamed(suite).cases[index].measure(bench, row)) === 'skip') return undefined;
  } catch (error) {
    row.error = error instanceof Error ? error.message : String(error);
  }
  return row;
}

export function conclude(suite: string, rows: Row[]): { order: Row[]; summary?: string } {
  const { rank, summarise } = suiteNamed(suite);
  return { order: rank ? rows.toSorted(rank) : rows, summary: summarise?.(rows) };
}
