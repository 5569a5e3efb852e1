import { cache, type GpuImage } from 'wgcv';

export type Picture = GpuImage<'u8', 4>;

/** Gives `make(input)`, where `setting` is all else that the result depends on. */
export type Stage = (
  name: string,
  input: Picture,
  setting: number,
  make: (input: Picture) => Picture,
) => Picture;

export const uncached: Stage = (_name, input, _setting, make) => make(input);

/** Remembers the stages of a recipe from one frame to the next, so that a slider redoes only those after it. */
export class StageCache {
  readonly #stages = new Map<string, { input: Picture; setting: number; result: Picture }>();
  readonly #used = new Set<string>();

  readonly stage: Stage = (name, input, setting, make) => {
    this.#used.add(name);
    const known = this.#stages.get(name);
    if (known?.input === input && known.setting === setting) return known.result;
    const result = cache(make(input));
    known?.result.dispose();
    this.#stages.set(name, { input, setting, result });
    return result;
  };

  /** Frees the stages that were not used since the last call. Work that was already asked for still finishes. */
  sweep(): void {
    for (const [name, { result }] of this.#stages) {
      if (this.#used.has(name)) continue;
      result.dispose();
      this.#stages.delete(name);
    }
    this.#used.clear();
  }
}
