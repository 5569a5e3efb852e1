import type { Context } from 'wgcv';
import type { Inputs } from './inputs.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The command line, as launcher/options.js parses it. */
export interface Settings {
  readonly filter: string;
  readonly size: Size;
  readonly sizes: readonly Size[];
  readonly formats?: readonly string[];
  readonly input: 'noise' | 'photo';
  /** The names of files that are served under /photos. */
  readonly photos: readonly string[];
  readonly crop: boolean;
  readonly breadth: boolean;
  readonly quick: boolean;
  readonly jobs: number;
  readonly peer: boolean;
  readonly opencl: boolean;
  readonly profile: boolean;
  readonly software: boolean;
}

export interface PassTime {
  name: string;
  count: number;
  ms: number;
}

/** Values by their column's key. */
export interface Row {
  [column: string]: unknown;
  note?: string;
  error?: string;
  passes?: PassTime[];
}

export interface Bench {
  readonly context: Context;
  readonly inputs: Inputs;
}

export interface Case {
  /** The cells that identify the row, which it has even if it fails. */
  readonly label: Row & { name: string };
  /** Runs whatever the filter says. */
  readonly always?: boolean;
  /** Makes the inputs and compiles, while other browsers do the same. Gives 'skip' to leave the row out. */
  readonly prepare?: (bench: Bench) => Promise<'skip' | void>;
  /** Fills in the row, which keeps what it has if this throws. */
  readonly measure: (bench: Bench, row: Row, baseline: number) => Promise<void>;
}

export interface Suite {
  readonly title: string;
  /** Headings by key, in order. */
  readonly columns: Record<string, string>;
  readonly cases: readonly Case[];
  /** Measures the baseline that every case is given. A suite that has one is shared among `--jobs` browsers. */
  readonly calibrate?: (bench: Bench) => Promise<number>;
  readonly summarise?: (rows: Row[]) => string;
}

interface PeerRequest extends Size {
  readonly name: string;
  readonly format?: string;
  readonly suite?: 'vision';
  /** RGB, in Base64. */
  readonly frames?: readonly string[];
}

declare global {
  /** Exposed by the launcher. Gives null for a case that OpenCV lacks. */
  function timeOpenCl<Times = number>(request: PeerRequest): Promise<Times | null>;
}

export function sizeName({ width, height }: Size): string {
  return `${width}x${height}`;
}
