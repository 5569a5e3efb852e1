import saturate from '../../shaders/lib/saturate.wgsl';
import { clamp, DEPTH_INFO, pixelBytes, type Format, type PixelFormat } from '../core/format.ts';

// WGSL has no 8- or 16-bit storage and no generics, so the code that moves pixels between words and
// vectors is generated, in a straight line, for each format. `it` stands for the image's name.

export function times(count: number, item: (index: number) => string, separator = ', '): string {
  return Array.from({ length: count }, (_, index) => item(index)).join(separator);
}

/** An expression for the pixel at byte `start` of the words that `word` names. */
export function unpackPixel(
  { depth, channels }: Format,
  start: number,
  word: (index: number) => string,
): string {
  const { bytes, min } = DEPTH_INFO[depth];
  const bits = bytes * 8;
  const element = (at: number): string => {
    const [from, low] = [word(at >> 2), (at & 3) * 8];
    if (bytes >= 4) return `i32(${from})`;
    // Shifting up and then down extends the sign.
    if (min < 0) return `(i32(${from} << ${32 - bits - low}) >> ${32 - bits})`;
    return `i32((${from} >> ${low}) & ${2 ** bits - 1})`;
  };
  const vector = (offset: number): string =>
    `vec4i(${times(4, (channel) => (channel < channels ? element(start + channel * bytes + offset) : '0'))})`;
  if (depth === 'f64') return `it_Pixel(${vector(0)}, ${vector(4)})`;
  return depth === 'f32' ? `bitcast<vec4f>(${vector(0)})` : vector(0);
}

/** An expression for word `index` of the packed `run`. */
function packWord({ depth, channels }: Format, run: number, index: number): string {
  const { bytes, min } = DEPTH_INFO[depth];
  const terms: string[] = [];
  for (let byte = index * 4; byte < Math.min(index * 4 + 4, run * channels * bytes); byte += bytes) {
    const element = Math.floor(byte / bytes);
    const half = depth === 'f64' ? `[${index & 1}]` : '';
    const value = `bitcast<u32>(run[${Math.floor(element / channels)}]${half}[${element % channels}])`;
    const withoutSign = min < 0 && bytes < 4 ? `(${value} & ${256 ** bytes - 1})` : value;
    terms.push(`(${withoutSign} << ${(byte & 3) * 8})`);
  }
  return terms.join(' | ');
}

/** The type, constants and saturation of a format. An f64 pixel is its channels' low words, then their high. */
export function formatCode(format: PixelFormat): string {
  const { depth, channels, alpha, opaque } = format;
  const { code, float, min, max, white } = DEPTH_INFO[depth];
  return `
    alias it_Pixel = ${depth === 'f64' ? 'array<vec4i, 2>' : float ? 'vec4f' : 'vec4i'};
    const it_DEPTH = ${code};
    const it_CHANNELS = ${channels};
    const it_BYTES = ${pixelBytes(format)};
    const it_FLOAT = ${float};
    const it_ALPHA = ${alpha};
    const it_TRANSLUCENT = ${alpha && !opaque};
    const it_MIN = ${clamp(min, -(2 ** 31), 0)};
    const it_MAX = ${Math.min(max, 2 ** 31 - 1)};
    const it_WHITE = ${white}f;
    ${depth === 'f64' ? '' : saturate.code}`;
}

/** Runs of pixels, and their packed form. */
export function runCode(format: Format, run: number): string {
  const bytes = pixelBytes(format);
  const words = Math.ceil((run * bytes) / 4);
  return `
    const it_WORDS = ${words};
    alias it_Run = array<it_Pixel, RUN>;
    alias it_Words = array<u32, it_WORDS>;

    fn it_unpack(words: it_Words) -> it_Run {
      return it_Run(${times(run, (pixel) => unpackPixel(format, pixel * bytes, (index) => `words[${index}]`))});
    }

    fn it_pack(run: it_Run) -> it_Words {
      return it_Words(${times(words, (index) => packWord(format, run, index))});
    }`;
}
