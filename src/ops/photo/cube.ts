import { checkParam } from '../../core/check.ts';
import { mustBe } from '../../core/errors.ts';

/** A colour lookup table, from `parseCube` or made by hand. */
export interface Cube {
  readonly title?: string | undefined;
  /** 3, the default, for a lattice of colours; 1 for a curve a channel. */
  readonly dimensions?: 1 | 3;
  /** The entries along each axis. */
  readonly size: number;
  /** Red, green and blue for each entry, with the red axis changing fastest. */
  readonly data: ArrayLike<number>;
  /** The colours that the first and last entries stand for. 0 and 1 by default. */
  readonly domainMin?: readonly number[] | undefined;
  readonly domainMax?: readonly number[] | undefined;
  /** A 1D table that colours pass through before a 3D one. */
  readonly shaper?: Cube | undefined;
}

export function checkCubeSize(size: unknown, dimensions: number, name: string): number {
  return checkParam({ type: 'i32', min: 2, limit: dimensions === 3 ? 256 : 65536 }, size, name) as number;
}

/** The domain's start, and its extent, for each channel. */
export function checkDomain(cube: Partial<Cube>, name: string): [number[], number[]] {
  const [low, high] = (['domainMin', 'domainMax'] as const).map(
    (end, value) =>
      checkParam(
        { type: 'numbers', length: 3, default: [value, value, value] },
        cube[end],
        name + end,
      ) as number[],
  );
  const extent = high.map((value, channel) => value - low[channel]);
  if (!extent.every((value) => Math.fround(value) > 0)) {
    throw mustBe(`${name}domainMax`, `above domainMin, ${low.join(' ')}`, high);
  }
  return [low, extent];
}
