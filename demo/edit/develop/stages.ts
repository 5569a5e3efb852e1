import { cache, type GpuImage } from 'wgcv';

export type Floats = GpuImage<'f32', 4>;

/** Gives what `make` gives. `needs` is all that this depends on, compared by identity. */
export type Stage = <Image extends GpuImage>(
  name: string,
  needs: readonly unknown[],
  make: () => Image,
) => Image;

export const uncached: Stage = (_name, _needs, make) => make();

/** Remembers the stages of a recipe from one frame to the next, so that a slider redoes only those after it. */
export class StageCache {
  readonly #stages = new Map<string, { needs: readonly unknown[]; result: GpuImage }>();
  readonly #used = new Set<string>();

  readonly stage: Stage = (name, needs, make) => {
    this.#used.add(name);
    const known = this.#stages.get(name);
    if (known?.needs.length === needs.length && known.needs.every((need, index) => need === needs[index]))
      return known.result as ReturnType<typeof make>;
    const result = cache(make());
    known?.result.dispose();
    this.#stages.set(name, { needs, result });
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
