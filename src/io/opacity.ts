import { DEPTH_INFO, type Format } from '../core/format.ts';

/** Whether a picture's values have no transparency. Knowing it lets filters skip their weighting. */
export function isOpaque(
  values: ArrayLike<number>,
  { alpha, depth }: Pick<Format, 'alpha' | 'depth'>,
): boolean {
  const { white } = DEPTH_INFO[depth];
  let index = 3;
  if (alpha) while (index < values.length && values[index] === white) index += 4;
  return index > values.length;
}
