import type { GpuImage } from './image.ts';
import { recipe } from './recipe.ts';
import type { Input, KernelStep, ListShape } from './step.ts';

/** A list starts with the grid for an indirect dispatch over its items, and their count; see lib/list.wgsl. */
export const LIST_HEADER_WORDS = 4;
export const LIST_COUNT_WORD = 3;
/** Rows of this length need no padding, so the words lie in one unbroken line. */
export const LIST_ROW_WORDS = 1024;

/** Items whose number only the GPU knows. The count goes on past the capacity, so an overflow can be told. */
export interface List extends ListShape {
  /** Its memory, which is planned, kept and disposed as an image's is. */
  readonly memory: GpuImage<'i32', 1>;
}

/** The list that a step's kernels make. */
export function listRecipe(like: GpuImage, step: KernelStep & { readonly list: ListShape }): List {
  const { capacity, itemWords } = step.list;
  const height = Math.ceil((LIST_HEADER_WORDS + capacity * itemWords) / LIST_ROW_WORDS);
  const memory = recipe(like, step, { width: LIST_ROW_WORDS, height, slices: 1, channels: 1, depth: 'i32' });
  return { capacity, itemWords, memory: memory as GpuImage<'i32', 1> };
}

/** As an input named `src`, a list has `src_count()` and `src_item(index, word)`. */
export function listInput(list: List): Input {
  return { image: list.memory, region: 'all', list };
}
