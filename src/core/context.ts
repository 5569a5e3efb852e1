import type { WgcvError } from './errors.ts';

/** By WebGPU's names. */
export type Limits = Readonly<Record<string, number>>;

export interface ContextInfo {
  readonly name: string;
  readonly features: readonly string[];
  /** The limits in force: the device's, lowered by the `limits` option. */
  readonly limits: Limits;
  /** The most GPU memory that the context holds, in bytes. */
  readonly memoryBudget: number;
}

export interface Stats {
  /** Held by images that own memory. */
  readonly liveBytes: number;
  /** Held for reuse, by caches, and by work in flight. */
  readonly pooledBytes: number;
  readonly peakBytes: number;
  readonly buffersCreated: number;
  readonly pipelines: number;
  readonly dispatches: number;
  readonly submits: number;
  /** Round trips to the GPU. */
  readonly waits: number;
}

/** A device, with its compiled kernels and its memory. `createContext` makes one. */
export interface Context {
  readonly device: GPUDevice;
  readonly info: ContextInfo;
  /** Resolves, with the reason, when the device is lost. Make a new context to go on. */
  readonly lost: Promise<WgcvError>;
  /** @internal Only the layers from `gpu` up know its type. */
  readonly engine: object;
  stats(): Stats;
  /** Resolves when all the work asked for so far is done. */
  finish(): Promise<void>;
  /** Frees all the context's memory. Pending and later calls reject with `disposed`. Safe to repeat. */
  dispose(): void;
}
