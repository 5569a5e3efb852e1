// What the launcher calls in the page.
import { createContext } from 'wgcv';
import { compileSuite } from '../suites/compile.ts';
import { editingSuite } from '../suites/editing.ts';
import { filesSuite } from '../suites/files.ts';
import { jobsSuite } from '../suites/jobs.ts';
import { ratiosSuite } from '../suites/ratios.ts';
import { roundtripSuite } from '../suites/roundtrip.ts';
import { opsSuite } from '../suites/ops.ts';
import { registrySuite } from '../suites/registry.ts';
import { scaleSuite } from '../suites/scale.ts';
import { transferSuite } from '../suites/transfer.ts';
import { visionSuite } from '../suites/vision.ts';
import { Inputs } from './inputs.ts';
import type { Bench, Row, Settings, Suite } from './suite.ts';

const SUITES: Record<string, (settings: Settings) => Suite> = {
  files: filesSuite,
  ops: opsSuite,
  jobs: jobsSuite,
  editing: editingSuite,
  vision: visionSuite,
  roundtrip: roundtripSuite,
  ratios: ratiosSuite,
  registry: registrySuite,
  compile: compileSuite,
  scale: scaleSuite,
  transfer: transferSuite,
};

/** Room for four inputs of every format at 24 MP. */
const MEMORY_BUDGET = 8 * 2 ** 30;
/** For each of several browsers, which holds only a format or two. */
const SHARED_MEMORY_BUDGET = 4 * 2 ** 30;

const suites = new Map<string, Suite>();
let settings: Settings;
let bench: Bench | undefined;

async function openBench(): Promise<Bench> {
  const context = await createContext({
    memoryBudget: settings.jobs > 4 ? SHARED_MEMORY_BUDGET : MEMORY_BUDGET,
  });
  const { isFallbackAdapter, vendor, architecture, description } = context.device.adapterInfo;
  const isSoftware = isFallbackAdapter || /swiftshader|llvmpipe/i.test(vendor + architecture + description);
  if (isSoftware && !settings.software) {
    throw new Error(`${context.info.name} is a software adapter; pass --software to run on it anyway`);
  }
  void context.lost.then(() => (bench = undefined));
  return { context, inputs: new Inputs(context, settings) };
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
  const { title, columns, cases, calibrate } = suiteNamed(suite);
  return { title, columns, labels: cases.map(({ label }) => label), shared: Boolean(calibrate) };
}

export async function calibrate(suite: string): Promise<number | undefined> {
  return suiteNamed(suite).calibrate?.((bench ??= await openBench()));
}

function failure(error: unknown): Row {
  return { error: error instanceof Error ? error.message : String(error) };
}

/** Gives a row only if the case has failed. */
export async function prepare(suite: string, index: number): Promise<Row | 'skip' | void> {
  bench ??= await openBench();
  return suiteNamed(suite).cases[index].prepare?.(bench).catch(failure);
}

export async function measure(suite: string, index: number, baseline: number): Promise<Row> {
  const row: Row = {};
  bench ??= await openBench();
  try {
    await suiteNamed(suite).cases[index].measure(bench, row, baseline);
    return row;
  } catch (error) {
    return { ...row, ...failure(error) };
  }
}

export function summarise(suite: string, rows: Row[]): string | undefined {
  return suiteNamed(suite).summarise?.(rows);
}
