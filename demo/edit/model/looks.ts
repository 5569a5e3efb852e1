import { computed, type ReadonlySignal } from '@preact/signals';
import type { Cube } from 'wgcv';
import { Stored } from '../../app/storage.ts';

export interface Look {
  readonly name: string;
  readonly cube: Cube;
}

type Grade = (color: number[], luma: number) => number[];

function tabulated(grade: Grade, size: number = 17): Cube {
  const data = new Float32Array(3 * size ** 3);
  for (let entry = 0; entry < size ** 3; entry++) {
    const color = [1, size, size ** 2].map((stride) => (Math.floor(entry / stride) % size) / (size - 1));
    data.set(grade(color, 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]), 3 * entry);
  }
  return { size, data };
}

const mix = (from: number, to: number, share: number): number => from + (to - from) * share;
const punchy = (value: number): number => mix(value, value * value * (3 - 2 * value), 0.5);

const GRADES: Record<string, Grade> = {
  'Black and white': (color, luma) => color.map(() => punchy(luma)),
  Sepia: (_, luma) => [luma ** 0.8, luma, luma ** 1.35],
  'Teal and orange': (color, luma) => {
    const warmth = (luma - 0.45) * luma * (1 - luma);
    return [1.3, 0.1, -1.2].map((push, channel) => punchy(color[channel]) + push * warmth);
  },
  'Faded film': (color, luma) =>
    [0.1, 0.11, 0.14].map((black, channel) => mix(black, 0.95, punchy(mix(color[channel], luma, 0.3)))),
};

const BUILT_IN = Object.entries(GRADES).map(
  ([name, grade]) => [name, { name, cube: tabulated(grade) }] as const,
);

/** By the fingerprints of their text, so that one opened twice is listed once. */
export const openedLooks: Stored<Look> = new Stored('looks');

export const looks: ReadonlySignal<ReadonlyMap<string, Look>> = computed(
  () => new Map([...BUILT_IN, ...openedLooks.all]),
);

export const cubeOf = (key: string | null): Cube | undefined => looks.value.get(key ?? '')?.cube;
