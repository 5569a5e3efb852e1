import { WgcvError } from '../core/errors.ts';
import type { Params } from '../core/params.ts';
import { shaderFromText, type Shader } from '../core/shader.ts';
import { pointAt } from '../wgsl/module.ts';
import { declaredNames, renameIn } from '../wgsl/names.ts';

// A user's `pixel` function is compiled in one module with the library's code. Every name that they declare or are
// given gets a prefix, so that none can collide, and loses it again in messages.

/** The name that our code knows a user's declaration by. */
export const ownName = (name: string): string => `wgcv_own_${name}`;
/** The name to declare something by, for a user to find it as `name`. */
export const givenName = (name: string): string => `wgcv_${name}`;
const inTheirWords = (message: string): string => message.replace(/\bwgcv_(own_)?/g, '');

const PARAMS_USE = /(?<![.\w])params\b(?:\s*\.\s*(\w+))?/g;

export interface UserCode {
  readonly name: string;
  readonly text: string;
  readonly params: Params;
  /** How many colours `pixel` takes. */
  readonly colors: number;
  /** The names that are declared for it, and advice for some that are not. */
  readonly given: ReadonlySet<string>;
  readonly withheld: ReadonlyMap<string, string>;
}

const lineAt = (code: string, index: number): number => code.slice(0, index).split('\n').length;

/** The line of a brace that has no partner. A compiler would point past the user's text, into ours. */
function unmatchedBrace(code: string): [line: number, advice: string] | undefined {
  const open: { line: number; indent: number }[] = [];
  let suspect: number | undefined;
  for (const [index, text] of code.split('\n').entries()) {
    const [line, indent] = [index + 1, text.search(/\S/)];
    for (const { 0: brace, index: column } of text.matchAll(/[{}]/g)) {
      if (brace === '{') {
        open.push({ line, indent });
        continue;
      }
      const opener = open.pop();
      if (!opener) return [line, "this '}' closes nothing"];
      // A brace that starts its line further left than the block began was meant for an outer block.
      if (column === indent && indent < opener.indent) suspect ??= opener.line;
    }
  }
  return open.length > 0
    ? [suspect ?? open.at(-1)!.line, "this '{' is never closed; a '}' is missing"]
    : undefined;
}

/** The first use of a name or an option that the op's definition does not provide. */
function missingName(
  code: string,
  { params, withheld }: UserCode,
): [line: number, advice: string] | undefined {
  const declared = new Set(declaredNames(code));
  for (const { 1: name, index } of code.matchAll(/\b(\w+)\s*\(/g)) {
    if (withheld.has(name) && !declared.has(name)) return [lineAt(code, index), withheld.get(name)!];
  }
  if (/\b(?:let|var|const)\s+params\b|\bparams\s*:/.test(code)) return undefined;
  for (const { 1: key, index } of code.matchAll(PARAMS_USE)) {
    if (!key || Object.hasOwn(params, key)) continue;
    return [
      lineAt(code, index),
      `there is no params.${key}; the op has ${Object.keys(params).join(', ') || 'no params'}`,
    ];
  }
  return undefined;
}

/** Parameters get a trailing `_`, so that reserved words such as `type` can name them. */
function withOurNames(code: string, { params, given }: UserCode): string {
  const declared = new Set([...declaredNames(code), 'uniforms']);
  const renamed = renameIn(code, (name) =>
    declared.has(name) ? ownName(name) : given.has(name) ? givenName(name) : name,
  );
  return renamed.replace(PARAMS_USE, (use, key = '') => {
    // Any other use is of a variable of the user's own. The space keeps it from being taken for ours.
    if (!Object.hasOwn(params, key)) return use.replace(/\s*\./, ' .');
    const { type } = params[key];
    if (type === 'numbers') return givenName(`params_${key}`);
    return type === 'bool' ? `(params.${key}_ != 0)` : `params.${key}_`;
  });
}

/** The user's text, and after it `adapter`, whose last line calls their `pixel`. */
export function userShader(user: UserCode, adapter: string): Shader {
  const written = shaderFromText(user.name, user.text);
  const { code } = written;
  const colors = ['color: vec4f, ', 'other: vec4f, '.repeat(Math.max(0, user.colors - 1))]
    .slice(0, user.colors)
    .join('');
  const wanted = `fn pixel(${colors}at: vec2i) -> vec4f`;
  const signature = /\bfn\s+pixel\s*\(([^)]*)\)/.exec(code);
  if (signature?.[1].split(':').length !== user.colors + 2) {
    throw new WgcvError('argument', `the wgsl of ${user.name} must define ${wanted}`);
  }

  const mistake = unmatchedBrace(code) ?? missingName(code, user);
  const report = (line: number, message: string): string => pointAt(written, line, inTheirWords(message));
  const theirs = {
    file: user.name,
    code: withOurNames(code, user),
    report,
    mistake: mistake && report(...mistake),
  };
  const callLine = adapter.split('\n').length;
  return {
    file: user.name,
    code: adapter,
    includes: [theirs],
    report: (line, message) =>
      line === callLine
        ? report(lineAt(code, signature.index), `pixel must be declared as ${wanted}`)
        : report(lineAt(code, code.trimEnd().length), message),
  };
}
