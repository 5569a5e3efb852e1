import inputTemplate from '../../shaders/lib/input.wgsl';
import listTemplate from '../../shaders/lib/list-input.wgsl';
import { pixelBytes } from '../core/format.ts';
import { runCode, times, unpackPixel } from './pixels.ts';
import type { MemoryFeed } from './program.ts';

/** The widest access, in bytes, that a whole number of `bytes` can start on. */
function alignmentOf(bytes: number): number {
  return Math.min(16, bytes & -bytes);
}

/** The statements that return `bytes` from an `address` that is a multiple of `alignment`. */
function loadBody(bytes: number, alignment: number): string {
  const count = Math.ceil(bytes / 4);
  const give = (word: (index: number) => string): string => `return array(${times(count, word)});`;
  if (alignment === 16) {
    return `${times(count / 4, (n) => `let vector${n} = it_vector((address >> 4) + ${n});`, '\n')}
      ${give((n) => `vector${n >> 2}[${n & 3}]`)}`;
  }
  if (alignment >= 4) return give((n) => `it_word((address >> 2) + ${n})`);
  if (bytes <= alignment) return give(() => 'it_word(address >> 2) >> (u32(address & 3) * 8)');
  // The upper word moves in two shifts, since a shift by 32 would be one by 0.
  return `let shift = u32(address & 3) * 8;
    ${times(count + 1, (n) => `let word${n} = it_word((address >> 2) + ${n});`, '\n')}
    ${give((n) => `(word${n} >> shift) | ((word${n + 1} << 1) << (31 - shift))`)}`;
}

function loadFunction(name: string, bytes: number, alignment: number): string {
  return `
    fn it_load_${name}(address: i32) -> array<u32, ${Math.ceil(bytes / 4)}> {
      ${loadBody(bytes, alignment)}
    }`;
}

/**
 * A function that loads from whichever of the input's bindings, `it_band0`, `it_band1`, …, holds its vector
 * `place`. A word is picked as part of the load, or a GPU would fetch all sixteen bytes.
 */
function bandFunction(signature: string, place: string, pick: string, bands: number): string {
  const from = (band: number): string =>
    `it_band${band}[place${band ? ` - ${band} * band_vectors` : ''}]${pick}`;
  return `
    fn ${signature} {
      let place = ${place};
      ${bands > 1 ? 'let band_vectors = it_view.band_bytes >> 4;' : ''}
      ${times(bands - 1, (band) => `if (place < ${band + 1} * band_vectors) { return ${from(band)}; }`, '\n')}
      return ${from(bands - 1)};
    }`;
}

/** A template with every function that reads an input from memory. `it_view` stands for its uniforms. */
export function inputCode({ input, bands }: MemoryFeed, run: number): string {
  const { image, border = 'replicate', list } = input;
  const bytes = pixelBytes(image);
  const [least, best] = [alignmentOf(bytes), alignmentOf(bytes * run)];
  return `
    const it_BORDER = BORDER_${border.toUpperCase()};
    const it_ALIGNMENT = ${best === least ? 1 : best};
    ${runCode(image, run)}
    ${bandFunction('it_vector(index: i32) -> vec4u', 'index', '', bands)}
    ${bandFunction('it_word(index: i32) -> u32', 'index >> 2', '[index & 3]', bands)}
    ${loadFunction('pixel', bytes, least)}
    ${loadFunction('unaligned', bytes * run, least)}
    ${loadFunction('aligned', bytes * run, best)}

    fn it_decode(words: array<u32, ${Math.ceil(bytes / 4)}>) -> it_Pixel {
      return ${unpackPixel(image, 0, (index) => `words[${index}]`)};
    }

    fn it_border_value() -> it_Pixel {
      return ${unpackPixel(image, 0, (index) => `it_view.border_words[${index >> 2}][${index & 3}]`)};
    }

    ${inputTemplate.code}
    ${list ? `const it_ITEM_WORDS = ${list.itemWords};\n${listTemplate.code}` : ''}`;
}
