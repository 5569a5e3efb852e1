import { minifySync, parseAst, type Plugin } from 'vite';

/**
 * Properties that only the engine uses, most frequent first. None may be public, belong to the platform,
 * be the key of an input, uniform or buffer, or be written as a string.
 */
export const PRIVATE_NAMES: readonly string[] = `
  engine commands outcome surface bands bindingBytes uniforms opaque region reads edges pool
  streamed droppable bandRows kernels scratch programs readers reader stopped rowAlignment
  slots slot parts available track direct borrow need probe temporaries droppableBytes dispatcher heldBack
  costSinceWait watchScope onSubmit onDestroy shortage allocate spend flush acquire release
  discard sizeOf expect lend budget totalBytes created broken isCache hold drop give take prepare uniformBytes
  reserve useCaches tileBytes bandBytes splitsResults maxGroups maxBindings lastUse repeats caches
  chunks overrides writable alphaFrom zeroed workgroup groups encoder intercept tapsX tapsY
  anySize halvesUp averages between seam record bytes kind node
`
  .trim()
  .split(/\s+/);

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const shortName = (index: number): string =>
  LETTERS[index % 26] + ['', '$', '_', '0'][Math.floor(index / 26)];

/** Where the calls start that run when `node` is evaluated. */
function callsIn(node: unknown): number[] {
  if (typeof node !== 'object' || !node) return [];
  const { type = '', start = 0 } = node as { type?: string; start?: number };
  if (/Function|Class/.test(type)) return [];
  const inner = Object.values(node).flatMap(callsIn);
  return type === 'CallExpression' || type === 'NewExpression' ? [start, ...inner] : inner;
}

/** Minifying drops the annotations that let bundlers remove unused ops. No module-level value has effects. */
function markPure(code: string): string {
  const declarations = parseAst(code).body.filter(({ type }) =>
    /^(Variable|ExportNamed)Declaration$/.test(type),
  );
  const starts = [...new Set(callsIn(declarations))].toSorted((a, b) => b - a);
  return starts.reduce((text, at) => `${text.slice(0, at)}/* @__PURE__ */ ${text.slice(at)}`, code);
}

/** Shortens those properties in the built package, which users' minifiers cannot know to be safe. */
export function privateNames(): Plugin {
  const mangleProps = {
    include: new RegExp(`^(${PRIVATE_NAMES.join('|')})$`),
    cache: Object.fromEntries(PRIVATE_NAMES.map((name, index) => [name, shortName(index)])),
  };
  const options = {
    module: true,
    compress: { target: 'es2022' },
    mangle: false,
    codegen: { removeWhitespace: false },
    mangleProps,
  };
  return {
    name: 'private-names',
    enforce: 'post',
    transform: (code, id) =>
      /\/src\/.*\.ts$/.test(id) ? markPure(minifySync(`${id}.js`, code, options).code) : null,
  };
}
