import saturate from '../../shaders/lib/saturate.wgsl';
import { clamp, DEPTH_INFO, pixelBytes, type Format } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';

// WGSL has no 8- or 16-bit storage and no generics, so the code that moves pixels between words and
// vectors is generated, in a straight line, for each format. `it` stands for the image's name.

export function times(count: number, item: (index: number) => string, separator = ','): string {
  return Array.from({ length: count }, (_, index) => item(index)).join(separator);
}

/** An expression for the pixel at byte `start` of the words that `word` names. */
function unpackPixel({ depth, channels }: Format, start: number, word: (index: number) => string): string {
  const { bytes, min } = DEPTH_INFO[depth];
  const lanes = (half: number): string =>
    times(4, (channel) => {
      if (channel >= channels) return '0';
      const at = start + channel * bytes + half;
      const [bits, low, from] = [bytes * 8, (at & 3) * 8, word(at >> 2)];
      if (bytes >= 4) return `i32(${from})`;
      return min < 0
        ? `(i32(${from}<<${32 - bits - low})>>${32 - bits})`
        : `i32((${from}>>${low})&${2 ** bits - 1})`;
    });
  if (depth === 'f64') return `it_Pixel(vec4i(${lanes(0)}),vec4i(${lanes(4)}))`;
  return depth === 'f32' ? `bitcast<vec4f>(vec4i(${lanes(0)}))` : `vec4i(${lanes(0)})`;
}

/** An expression for word `index` of the run `r`. */
function packWord({ depth, channels }: Format, run: number, index: number): string {
  const { bytes, min } = DEPTH_INFO[depth];
  const terms: string[] = [];
  for (let byte = index * 4; byte < Math.min(index * 4 + 4, run * channels * bytes); byte += bytes) {
    const element = Math.floor(byte / bytes);
    const half = depth === 'f64' ? `[${index & 1}]` : '';
    const value = `bitcast<u32>(r[${Math.floor(element / channels)}]${half}[${element % channels}])`;
    terms.push(`(${min < 0 && bytes < 4 ? `(${value}&${256 ** bytes - 1})` : value}<<${(byte & 3) * 8})`);
  }
  return terms.join('|');
}

/** The type, constants and saturation of a format. An f64 pixel is its channels' low words, then their high. */
export function formatCode(image: GpuImage): string {
  const { depth, channels, alpha, opaque } = image;
  const { code, float, min, max, white } = DEPTH_INFO[depth];
  const constants = {
    DEPTH: code,
    CHANNELS: channels,
    BYTES: pixelBytes(image),
    FLOAT: float,
    ALPHA: alpha,
    TRANSLUCENT: alpha && !opaque,
    MIN: clamp(min, -(2 ** 31), 0),
    MAX: Math.min(max, 2 ** 31 - 1),
    WHITE: `${white}f`,
  };
  return (
    `alias it_Pixel=${depth === 'f64' ? 'array<vec4i,2>' : float ? 'vec4f' : 'vec4i'};` +
    Object.entries(constants)
      .map(([name, value]) => `const it_${name}=${value};`)
      .join('') +
    (depth === 'f64' ? '' : saturate.code)
  );
}

/** Runs of pixels, and their packed form. */
export function runCode(format: Format, run: number): string {
  const bytes = pixelBytes(format);
  const words = Math.ceil((run * bytes) / 4);
  const pixels = times(run, (pixel) => unpackPixel(format, pixel * bytes, (index) => `w[${index}]`));
  return `const it_WORDS=${words};alias it_Run=array<it_Pixel,RUN>;alias it_Words=array<u32,it_WORDS>;
fn it_unpack(w:it_Words)->it_Run{return it_Run(${pixels});}
fn it_pack(r:it_Run)->it_Words{return it_Words(${times(words, (index) => packWord(format, run, index))});}`;
}

/** The widest access, in bytes, that a whole number of `bytes` can start on. */
function alignmentOf(bytes: number): number {
  return Math.min(16, bytes & -bytes);
}

/** A function that loads `bytes` from an address that is a multiple of `alignment`. */
function loadFunction(name: string, bytes: number, alignment: number): string {
  const words = Math.ceil(bytes / 4);
  const give = (word: (index: number) => string): string => `return array(${times(words, word)});`;
  let body = give((n) => `it_word((a>>2)+${n})`);
  if (alignment === 16) {
    body =
      times(words / 4, (n) => `let v${n}=it_buffer[(a>>4)+${n}];`, '') + give((n) => `v${n >> 2}[${n & 3}]`);
  } else if (alignment < 4 && bytes <= alignment) {
    body = give(() => 'it_word(a>>2)>>(u32(a&3)*8)');
  } else if (alignment < 4) {
    body = `let s=u32(a&3)*8;${times(words + 1, (n) => `let w${n}=it_word((a>>2)+${n});`, '')}`;
    body += give((n) => `(w${n}>>s)|((w${n + 1}<<1)<<(31-s))`);
  }
  return `fn it_load_${name}(a:i32)->array<u32,${words}>{${body}}`;
}

/** What `shaders/lib/input.wgsl` builds on. */
export function loadCode(format: Format, run: number): string {
  const size = pixelBytes(format);
  const border = unpackPixel(format, 0, (index) => `it_view.border_words[${index >> 2}][${index & 3}]`);
  const [least, best] = [alignmentOf(size), alignmentOf(size * run)];
  return `const it_ALIGNMENT=${best === least ? 1 : best};${loadFunction('pixel', size, least)}
${loadFunction('unaligned', size * run, least)}${loadFunction('aligned', size * run, best)}
fn it_decode(w:array<u32,${Math.ceil(size / 4)}>)->it_Pixel{return ${unpackPixel(format, 0, (index) => `w[${index}]`)};}
fn it_border_value()->it_Pixel{return ${border};}`;
}

/** The output binding, and `out_write`, which stores a packed run by the widest access that fits it. */
export function writeCode(format: Format, run: number): string {
  const words = (run * pixelBytes(format)) / 4;
  const width = words % 4 === 0 ? 4 : words % 2 === 0 ? 2 : 1;
  const type = width === 1 ? 'u32' : `vec${width}u`;
  const store = (n: number): string =>
    `out_buffer[i+${n}]=${type}(${times(width, (k) => `w[${n * width + k}]`)});`;
  return `@group(0) @binding(1) var<storage,read_write> out_buffer:array<${type}>;
fn out_write(at:vec2i,w:out_Words){
let i=u32(uniforms.base+at.y*uniforms.stride+at.x*out_BYTES)/${width * 4};${times(words / width, store, '')}}`;
}
