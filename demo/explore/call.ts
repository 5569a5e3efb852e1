import { GpuImage, type OpDefinition, type Param } from 'wgcv';
import type { RegisteredOp } from 'wgcv/registry';
import { grayOf } from './inputs.ts';
import { menuFor } from './operands.ts';
import { Script } from './script.ts';
import { setupOf, type Values } from './setups.ts';

export interface Request {
  readonly op: RegisteredOp;
  /** The definition, if `op` is the user's own. */
  readonly kernel?: OpDefinition;
  /** What the user has changed from the op's example. */
  readonly edits: Values;
  readonly gray?: boolean;
  /** Which of several results to show. */
  readonly part?: string;
  readonly fromCamera?: boolean;
}

export interface Call {
  readonly code: string;
  /** The images that the op gave, by name. */
  readonly images: Readonly<Record<string, GpuImage>>;
  /** What a statistic gave. */
  readonly numbers?: Promise<unknown>;
  /** What to draw, and how. */
  readonly shown: GpuImage;
  readonly range?: 'auto';
}

/** The arguments after the first, then the options. */
export function parametersOf({ name, args, params }: RegisteredOp): [string, Param][] {
  const { sliders = {} } = setupOf(name);
  return [...Object.entries(args).slice(1), ...Object.entries(params)].map(([key, param]) => [
    key,
    { ...param, slider: sliders[key] ?? param.slider },
  ]);
}

function inputFor(script: Script, picture: GpuImage, { op, gray, edits }: Request): GpuImage {
  const from = op.name === 'cvtColor' && edits.from;
  const { input: make } = setupOf(op.name);
  if (make) return script.declare('input', make(script, picture));
  let input = picture;
  if (from && from !== 'rgba') input = script.call('cvtColor', input, { from: 'rgba', to: from });
  else if (!op.channels.includes(4) || (gray && offersGray(op))) input = grayOf(script, input);
  if (!op.depths.includes('u8')) {
    input = script.call('convertTo', input, { depth: 'f32', scale: 1 / 255 });
  }
  return input === picture ? input : script.declare('input', input);
}

/** Whether the op takes both grey and colour. `cvtColor` and `fill` have options that say which. */
export function offersGray({ channels, name }: RegisteredOp): boolean {
  return (
    channels.includes(1) &&
    channels.includes(4) &&
    !['cvtColor', 'fill'].includes(name) &&
    !setupOf(name).input
  );
}

/** The values of the op's example. An operand with a menu starts at the first entry. */
export function startingValues(request: Request, picture: GpuImage): Values {
  const { op } = request;
  const example = op.example(inputFor(new Script(), picture, { ...request, edits: {} }));
  const names = Object.keys(op.args);
  const given: Values = {
    ...Object.fromEntries(names.map((name, index) => [name, example[index]])),
    ...(example[names.length] as Values),
    ...setupOf(op.name).values?.(picture),
  };
  const entries = parametersOf(op).map(([name, param]) => {
    const menu = menuFor(op.name, name, param);
    const value = given[name];
    return [name, menu && typeof value === 'object' ? Object.keys(menu)[0] : value];
  });
  return Object.fromEntries(entries);
}

function writeOpening(script: Script, picture: GpuImage, fromCamera?: boolean): void {
  const { width, height, context } = picture;
  script.write(`const gpu = await ${script.use('createContext')}();`);
  if (fromCamera) {
    script.write(
      "const video = document.createElement('video');",
      'video.srcObject = await navigator.mediaDevices.getUserMedia({ video: true });',
      'await video.play();',
      `const photo = await ${script.use('load')}(gpu, video);`,
    );
  } else {
    script.write(
      "const picker = Object.assign(document.createElement('input'), { type: 'file' });",
      'document.body.append(picker);',
      "await new Promise((chosen) => picker.addEventListener('change', chosen));",
      `const full = await ${script.use('load')}(gpu, picker.files[0]);`,
      `const photo = ${script.use('resize')}(full, ${script.code({ width, height })});`,
    );
  }
  script.write('');
  script.quote('gpu', context);
  script.quote('photo', picture);
}

function argumentsFor(script: Script, picture: GpuImage, input: GpuImage, request: Request): unknown[] {
  const { op, edits } = request;
  const values = { ...startingValues(request, picture), ...edits };
  const { type } = Object.values(op.args)[0];
  const args: unknown[] = [
    type === 'context' ? picture.context : (setupOf(op.name).list?.(script, input) ?? input),
  ];
  const options: Record<string, unknown> = {};
  for (const [name, param] of parametersOf(op)) {
    let value = values[name];
    if (value === undefined || value === param.default) continue;
    const make = typeof value === 'string' ? menuFor(op.name, name, param)?.[value] : undefined;
    if (make) {
      value = make(script, input);
      if (value !== input && typeof value === 'object') script.declare(name, value);
    }
    if (name in op.args) args.push(value);
    else options[name] = value;
  }
  return Object.keys(options).length > 0 ? [...args, options] : args;
}

function imagesOf(script: Script, result: object): Record<string, GpuImage> {
  if (result instanceof GpuImage) return { result };
  const entries = Object.entries(result)
    .filter(([, value]) => value instanceof GpuImage)
    .map(([key, image]: [string, GpuImage]) => {
      const name = Array.isArray(result) ? `result[${key}]` : `result.${key}`;
      return [name, script.quote(name, image)];
    });
  return Object.fromEntries(entries);
}

/**
 * Calls an op on `picture`, converted as the op needs. Throws the library's error if the values do not suit.
 * Dispose `script` once the result has been used.
 */
export function buildCall(script: Script, request: Request, picture: GpuImage): Call {
  const { op, kernel, part = '' } = request;
  const setup = setupOf(op.name);
  writeOpening(script, picture, request.fromCamera);
  const callee = kernel ? script.define(kernel) : op.name;
  const input = inputFor(script, picture, request);
  const result = script.call<object>(callee, ...argumentsFor(script, picture, input, request));
  script.declare('result', result);
  if (result instanceof Promise) {
    script.write('console.log(result);');
    return { code: script.toString(), images: {}, numbers: result, shown: setup.input ? input : picture };
  }

  const images = imagesOf(script, result);
  let shown = images[part] ?? Object.values(images)[0];
  if (op.name === 'calcHist') {
    script.write(`console.log(await ${script.use('read')}(result));`);
    return { code: script.toString(), images, shown: picture };
  }
  shown = setup.display?.(script, shown, picture) ?? shown;
  if (shown.depth === 'f64') shown = script.call('convertTo', shown, { depth: 'f32' });
  const range = shown.depth === 'u8' || op.name === 'mergeMertens' ? undefined : 'auto';
  script.write(
    '',
    "const canvas = document.createElement('canvas');",
    'document.body.append(canvas);',
    `await ${script.use('draw')}(${script.code(shown)}, canvas${range ? ", { range: 'auto' }" : ''});`,
  );
  return { code: script.toString(), images, shown, range };
}
