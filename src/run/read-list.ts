import { LIST_COUNT_WORD, LIST_HEADER_WORDS, type List } from '../core/list.ts';
import { view } from '../core/recipe.ts';
import { read, type ProgressOptions } from './read.ts';

export interface ListContents {
  /** How many items were added, which is more than are there if the list overflowed. */
  readonly count: number;
  readonly words: Uint32Array<ArrayBuffer>;
}

/** The same list, of which reading gives only the count. */
export function countOnly(list: List): List {
  const memory = view(list.memory, { width: LIST_HEADER_WORDS, height: 1 }) as List['memory'];
  return { ...list, capacity: 0, memory };
}

/** Computes lists and downloads them, in one wait. */
export async function readLists(lists: readonly List[], options?: ProgressOptions): Promise<ListContents[]> {
  const arrays = await read(
    lists.map(({ memory }) => memory),
    options,
  );
  return lists.map(({ capacity, itemWords }, index) => {
    const all = new Uint32Array(arrays[index].buffer);
    const count = all[LIST_COUNT_WORD];
    return {
      count,
      words: all.subarray(LIST_HEADER_WORDS, LIST_HEADER_WORDS + Math.min(count, capacity) * itemWords),
    };
  });
}
