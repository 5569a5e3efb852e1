import type { Param } from 'wgcv';
import { ops, type RegisteredOp } from 'wgcv/registry';
import { ALL_DEPTHS } from '../src/core/format.ts';
import { operands } from '../src/ops/arithmetic/operand.ts';

/** A title for each folder of src/ops, in the page's order. */
const FAMILIES: Record<string, string> = {
  photo: 'Photo',
  masks: 'Masks',
  healing: 'Healing',
  denoise: 'Denoising',
  color: 'Colour spaces and sensors',
  layout: 'Layout',
  geometry: 'Geometry',
  pixel: 'Per pixel',
  arithmetic: 'Arithmetic',
  filters: 'Filters',
  morphology: 'Morphology',
  histogram: 'Histograms',
  sums: 'Sums',
  statistics: 'Statistics',
  features: 'Features',
  regions: 'Regions',
  shapes: 'Shapes',
  spectra: 'Spectra',
  motion: 'Motion',
  stereo: 'Stereo',
  matching: 'Matching',
  palette: 'Palettes',
  fusion: 'Exposure fusion',
  pages: 'Pages',
};

const TYPES: Record<Param['type'], string> = {
  f32: 'number',
  i32: 'integer',
  u32: 'integer',
  bool: 'boolean',
  enum: '',
  pair: 'number or pair',
  size: 'integer or pair',
  perChannel: 'number or one per channel',
  numbers: 'numbers',
  point: 'point',
  image: 'image',
  mask: 'mask',
  context: 'context',
  custom: 'see meaning',
};

const INTRODUCTION = `# Op reference

<!-- Generated from the ops' definitions by \`npm run docs\`. -->

Every op is a named export of \`wgcv\`. It throws at once if it gets a bad argument, an unknown option or a format that it does
not take. An op that returns a promise rejects instead. [Definitions](definitions.md) has the results, accuracy and formulas, and the helpers that are not ops.

- A \`?\` marks an option that you can leave out. If every option has one, you can leave out the whole object.
- A _depth_ is the type of number in each channel, such as u8 for bytes. _Stored units_ are on the scale of that depth, in which white
  is 255 for u8, 65,535 for u16 and 1 for f32.
- A _picture_ is an image whose fourth channel is opacity, such as one from \`load\`. A _mask_ is an image with one channel of u8. A _volume_ is a
  stack of planes. [Concepts](concepts.md#images) explains all three.
- A _pair_ is \`[x, y]\`, and a single number sets both. A _point_ is \`{ x, y }\`. The type _numbers_ means an array or a typed array, in which a
  matrix or kernel lists its rows one after another.
- Beyond the edge of a row \`abc\`, a \`border\` of \`'replicate'\` continues with \`ccc\`, \`'reflect'\` with \`cba\`, \`'reflect101'\` with \`bab\`, and
  \`'wrap'\` with \`abc\`. \`'constant'\` continues with \`borderValue\`, or with 0 if the op has no such option.
- A value above a maximum marked "limit" fails with the error code \`limit\`. Any other bad value fails with \`argument\`.
- The depths and channels under each op are those that its first image may have. For \`fill\`, they describe the result.`;

const code = (text: string): string => `\`${text}\``;
const prose = (text: string): string => text.replace(/[*<_]/g, '\\$&');
const row = (cells: string[]): string =>
  `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows].map(row).join('\n');
const mayOmit = (param: Param): boolean => param.optional === true || param.default !== undefined;
const listed = (words: readonly string[]): string => new Intl.ListFormat('en-GB').format(words);
/** Six digits are enough for a fraction such as π. Whole numbers stay exact. */
const rounded = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(6)));

function literal(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'number') return String(rounded(value));
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || !value) return String(value);
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${literal(field)}`);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

function rangeOf({ type, min = type === 'u32' ? 0 : undefined, max, above }: Param): string {
  if (min !== undefined && max !== undefined) return `${rounded(min)} to ${rounded(max)}`;
  const bounds = Object.entries({ from: min, above, 'up to': max });
  return bounds
    .flatMap(([words, bound]) => (bound === undefined ? [] : `${words} ${rounded(bound)}`))
    .join(', ');
}

function typeOf(param: Param): string {
  // Declared as an image, but its parser takes numbers too.
  if (param.parse === operands.b.parse) return `image, ${TYPES.perChannel}`;
  const { type, odd, length, limit, depths, channels, same, values = [] } = param;
  const kind = [
    [length, odd && 'odd', TYPES[type]].filter(Boolean).join(' '),
    rangeOf(param),
    limit && `limit ${limit}`,
    depths && `depth ${depths.join('/')}`,
    channels && `channels ${channels.join('/')}`,
    same && `same ${listed(same)} as the first image`,
  ];
  const choices = values.map((value) => code(literal(value))).join(', ');
  return [kind.filter(Boolean).join(', '), choices].filter(Boolean).join(', or ');
}

function signatureOf({ name, args, params }: RegisteredOp): string {
  const options = Object.entries(params).map(([option, param]) => option + (mayOmit(param) ? '?' : ''));
  const last = options.length > 0 ? [`{ ${options.join(', ')} }`] : [];
  return `${name}(${[...Object.keys(args), ...last].join(', ')})`;
}

function entryOf(op: RegisteredOp): string[] {
  const rows = [...Object.entries(op.args), ...Object.entries(op.params)]
    // The line on formats covers a first image that has nothing more to say.
    .filter(([, param], index) => index > 0 || param.help)
    .map(([name, param]) => [
      code(name),
      typeOf(param),
      param.default === undefined ? (param.optional ? '' : 'required') : code(literal(param.default)),
      prose(param.help ?? ''),
    ]);
  const formats = `Depths ${op.depths.join(', ')}. Channels ${op.channels.join(', ')}.`;
  return [
    `### ${op.name}`,
    code(signatureOf(op)),
    prose(op.help),
    formats + (op.volumes ? ' Takes volumes.' : ''),
    ...(rows.length > 0 ? [table(['Name', 'Type', 'Default', 'Meaning'], rows)] : []),
  ];
}

function supportOf({ name, depths, channels, volumes }: RegisteredOp): string[] {
  const ticks = [...ALL_DEPTHS.map((depth) => depths.includes(depth)), volumes].map((yes) =>
    yes ? '✓' : '',
  );
  return [`[${name}](#${name.toLowerCase()})`, channels.join(', '), ...ticks];
}

/** The library's ops by family title. A family is a folder, so the bundle need not carry it. */
function families(): [string, RegisteredOp[]][] {
  const folderOf = new Map<unknown, string>();
  for (const [path, exports] of Object.entries(
    import.meta.glob<object>('../src/ops/*/*.ts', { eager: true }),
  )) {
    const folder = path.split('/').at(-2)!;
    if (!(folder in FAMILIES)) throw new Error(`Give src/ops/${folder} a title in scripts/op-reference.ts`);
    for (const value of Object.values(exports)) folderOf.set(value, folder);
  }
  const sorted = Object.values(ops).toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
  return Object.entries(FAMILIES).map(([folder, title]) => [
    title,
    sorted.filter((op) => folderOf.get(op.call) === folder),
  ]);
}

/** The text of docs/ops.md. */
export function opReference(): string {
  const all = families();
  const support = all.flatMap(([title, members]) =>
    members.map((op, index) => [index === 0 ? `**${title}**` : '', ...supportOf(op)]),
  );
  const blocks = [
    INTRODUCTION,
    '## Support',
    'Some options work on fewer formats than this table shows. [Results](definitions.md#results) lists them.',
    table(['Family', 'Op', 'Channels', ...ALL_DEPTHS, 'Volumes'], support),
    ...all.flatMap(([title, members]) => [`## ${title}`, ...members.flatMap(entryOf)]),
  ];
  return `${blocks.join('\n\n')}\n`;
}
