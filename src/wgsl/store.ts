import { pixelBytes, type Format, type PixelFormat } from '../core/format.ts';
import { instance, suffixOf } from './names.ts';
import { formatCode, runCode, times } from './pixels.ts';
import type { Feed, Output, Part, Program } from './program.ts';

/** The words in the widest access that a packed run is made of. */
function accessWords(format: Format, run: number): number {
  const words = (run * pixelBytes(format)) / 4;
  return words % 4 === 0 ? 4 : words % 2 === 0 ? 2 : 1;
}

/** The type of the elements of an output's binding. */
export function outputElement(format: Format, run: number): string {
  const width = accessWords(format, run);
  return width === 1 ? 'u32' : `vec${width}u`;
}

/** `out0_write` and `out0_read`, for output 0: they move a packed run to and from its binding, `out0_buffer`. */
function outputCode({ format }: Output, index: number, run: number): string {
  const words = (run * pixelBytes(format)) / 4;
  const width = accessWords(format, run);
  const element = (n: number): string =>
    `${outputElement(format, run)}(${times(width, (k) => `words[${n * width + k}]`)})`;
  const template = `
    ${formatCode(format)}
    ${runCode(format, run)}

    fn it_index(at: vec2i) -> u32 {
      let place = uniforms.output${index};
      return u32(place.x + at.y * place.y + at.x * it_BYTES) / ${width * 4};
    }

    fn it_write(at: vec2i, words: it_Words) {
      let index = it_index(at);
      ${times(words / width, (n) => `it_buffer[index + ${n}] = ${element(n)};`, '\n')}
    }

    fn it_read(at: vec2i) -> it_Words {
      let index = it_index(at);
      return it_Words(${times(words, (n) => `it_buffer[index + ${Math.floor(n / width)}]${width > 1 ? `[${n % width}]` : ''}`)});
    }`;
  return instance(`out${index}`, template);
}

const pixelOf = (part: number, output?: string): string => `pixel${part}${output ? `.${output}` : ''}`;
const originOf = (part: number): string => `at + uniforms.params${part}.step_origin.xy`;

/** Makes a pixel that stays in registers what it would have been if it had been stored and loaded. */
function asIfStored(pixel: string, { depth, channels }: PixelFormat): string[] {
  if (depth === 'f64') return [];
  const zeros = Array.from({ length: 4 - channels }, (_, lane) => `${pixel}[${channels + lane}] = 0;`);
  return depth === 'f32' ? [...zeros, `${pixel} = rounded_here(${pixel});`] : zeros;
}

/** The statement that loads the run of a map's input, if it needs one. */
function loadOf(feed: Feed, part: number): string[] {
  if (feed.from === 'part' || feed.input.region) return [];
  const run =
    feed.from === 'output'
      ? 'out0_unpack(out0_read(at))'
      : `${feed.name}_run${suffixOf(part)}(${originOf(part)})`;
  return [`let run${part}_${feed.name} = ${run};`];
}

/** The statements that give pixel `i` of a part. */
function statementsOf({ step, image, feeds }: Part, part: number): string[] {
  const pixel = pixelOf(part);
  if (step.kind === 'kernels') {
    const fields = step.outputs && Object.keys(step.outputs).map((name) => `pixels.${name}[i]`);
    return [`var ${pixel} = ${fields ? `ResultPixels(${fields.join(', ')})` : 'pixels[i]'};`];
  }
  const suffix = suffixOf(part);
  const argument = (feed: Feed): string =>
    feed.from === 'part' ? pixelOf(feed.part, feed.output) : `run${part}_${feed.name}[i]`;
  const args = feeds.filter(({ input }) => !input.region).map(argument);
  const call = `var ${pixel} = map${suffix}(${[...args, `${originOf(part)} + vec2i(i, 0)`].join(', ')});`;

  const carrier = feeds.find(({ name }) => name === step.alphaFrom);
  if (!carrier) return [call];
  const alpha = `${argument(carrier)}.a`;
  const carry = ([name, format]: [string | undefined, PixelFormat]): string => {
    const rescaled = `${name ?? 'dst'}_alpha${suffix}(f32(${alpha}), ${carrier.name}_WHITE${suffix}).a`;
    return `${pixelOf(part, name)}.a = ${carrier.input.image.depth === format.depth ? alpha : rescaled};`;
  };
  return [
    call,
    ...resultsOf({ step, image })
      .filter(([, format]) => format.alpha)
      .map(carry),
  ];
}

/** A step's results by name; the one result of a plain step has none. */
export function resultsOf({
  step,
  image,
}: Pick<Part, 'step' | 'image'>): [string | undefined, PixelFormat][] {
  return step.outputs ? Object.entries(step.outputs) : [[undefined, image]];
}

/** The body of `store`: it takes each pixel of a run through the fused maps, and writes the last one's results. */
function fusedBody({ parts, outputs }: Program): string {
  const last = parts.length - 1;
  const statements = parts.flatMap((part, index) => [
    ...statementsOf(part, index),
    ...(index === last
      ? []
      : resultsOf(part).flatMap(([name, format]) => asIfStored(pixelOf(index, name), format))),
  ]);
  const eachOutput = (line: (index: number) => string): string => times(outputs.length, line, '\n');
  return `
    if (past_tile(at)) {
      return;
    }
    ${parts.flatMap(({ step, feeds }, index) => (step.kind === 'map' ? feeds.flatMap((feed) => loadOf(feed, index)) : [])).join('\n')}
    ${eachOutput((n) => `var stored${n}: out${n}_Run;`)}
    for (var i = 0; i < RUN; i++) {
      ${statements.join('\n')}
      ${eachOutput((n) => `stored${n}[i] = ${pixelOf(last, outputs[n].name)};`)}
    }
    ${eachOutput((n) => `out${n}_write(at, out${n}_pack(stored${n}));`)}`;
}

function storeFunctions(program: Program): string {
  const { parts } = program;
  const [{ step }] = parts;
  if (step.kind === 'map') return `fn store(at: vec2i) {${fusedBody(program)}\n}`;
  if (step.outputs) return `fn store(at: vec2i, pixels: Results) {${fusedBody(program)}\n}`;
  if (parts.length > 1) {
    return `
      fn store(at: vec2i, pixels: dst_Run) {${fusedBody(program)}
      }

      fn store_words(at: vec2i, words: dst_Words) {
        store(at, dst_unpack(words));
      }`;
  }
  return `
    fn store(at: vec2i, pixels: dst_Run) {
      store_words(at, dst_pack(pixels));
    }

    fn store_words(at: vec2i, words: dst_Words) {
      if (past_tile(at)) {
        return;
      }
      out0_write(at, words);
    }`;
}

/** The WGSL that takes a thread's run of pixels to memory. */
export function storeCode(program: Program): string {
  const outputs = program.outputs.map((output, index) => outputCode(output, index, program.run));
  return [...outputs, storeFunctions(program)].join('\n');
}
