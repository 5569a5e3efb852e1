import { parseCube, type Cube } from 'wgcv';
import type { Look } from './edit.ts';

type Grade = (color: number[], luma: number) => number[];

function cubeOf(grade: Grade, size = 17): Cube {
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

export const NO_LOOK: Cube = cubeOf((color) => color, 2);

export const BUILT_IN_LOOKS: readonly Look[] = Object.entries(GRADES).map(([name, grade]) => ({
  name,
  cube: cubeOf(grade),
}));

export async function readLook(file: File): Promise<Look> {
  return { name: file.name, cube: parseCube(await file.text()) };
}
