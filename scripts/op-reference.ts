import type { Param } from 'wgcv';
import { ops, type RegisteredOp } from 'wgcv/registry';
import { ALL_DEPTHS } from '../src/core/format.ts';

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
  perChannel: 'number or one a channel',
  numbers: 'numbers',
  point: 'point',
  image: 'image',
  mask: 'mask',
  context: 'context',
  custom: 'see meaning',
};

const INTRODUCTION = `# Op reference

<!-- Generated from the ops' definitions by \`npm run docs\`. -->

Every op is a named export of \`wgcv\`. It throws at once on a bad argument, an unknown option or a format that it does
not take; one that returns a promise rejects instead. [Definitions](definitions.md) has the results, accuracy and formulas, and the helpers that are not ops.

- A \`?\` marks an option that may be left out. So may the whole object, if all its options may.
- A pair is \`[x, y]\`, and one number serves for both. A point is \`{ x, y }\`. Numbers are an array or a typed array, and a
  matrix or kernel lists its rows one after another. A mask is an image with one channel of u8.
- A value past a range marked "limit" fails with \`limit\`; any other bad value fails with \`argument\`.
- Depths, channels and volumes describe the first image or, for \`fill\`, the result.`;

const code = (text: string): string => `\`${text}\``;
const prose = (text: string): string => text.replace(/[*<_]/g, '\\$&');
const row = (cells: string[]): string =>
  `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows].map(row).join('\n');
const mayOmit = (param: Param): boolean => param.optional === true || param.default !== undefined;

function literal(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || !value) return String(value);
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${literal(field)}`);
  return `{ ${fields.join(', ')} }`;
}

function rangeOf({ type, min = type === 'u32' ? 0 : undefined, max, above }: Param): string {
  if (min !== undefined && max !== undefined) return `${min} to ${max}`;
  const bounds = Object.entries({ from: min, above, 'up to': max });
  return bounds.flatMap(([words, bound]) => (bound === undefined ? [] : `${words} ${bound}`)).join(', ');
}

function typeOf(param: Param): string {
  const { type, odd, length, limit, depths, channels, same, values = [] } = param;
  const kind = [
    [length, odd && 'odd', TYPES[type]].filter(Boolean).join(' '),
    rangeOf(param),
    limit && `limit ${limit}`,
    depths && `depth ${depths.join('/')}`,
    channels && `channels ${channels.join('/')}`,
    same && `the first's ${same.join(' and ')}`,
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
    'Some options narrow these formats: see [Results](definitions.md#results).',
    table(['Family', 'Op', 'Channels', ...ALL_DEPTHS, 'Volumes'], support),
    ...all.flatMap(([title, members]) => [`## ${title}`, ...members.flatMap(entryOf)]),
  ];
  return `${blocks.join('\n\n')}\n`;
}
