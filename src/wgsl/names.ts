import type { Shader } from '../core/shader.ts';

const STEP_SUFFIX = /_step\d+\b/g;

/** Fills in a template, in which `it_` stands for the name of an image. */
export const instance = (name: string, template: string): string => template.replace(/\bit_/g, `${name}_`);

/** What the names in a fused step end in, so that they cannot collide with another step's. */
export const suffixOf = (part: number): string => `_step${part}`;
export const withoutSuffixes = (text: string): string => text.replace(STEP_SUFFIX, '');

/** The names that WGSL text declares outside its functions and structs. */
export function declaredNames(code: string): string[] {
  const names: string[] = [];
  let depth = 0;
  for (const [token, name] of code.matchAll(
    /[{}]|\b(?:(?:fn|const|override|alias|struct)\s+|var\s*<[^>]*>\s*)(\w+)/g,
  )) {
    if (!name) depth += token === '{' ? 1 : -1;
    else if (depth === 0) names.push(name);
  }
  return names;
}

/** Passes each name through `rename`. Members keep theirs, both where they are declared and after a dot. */
export function renameIn(code: string, rename: (name: string) => string): string {
  const visit = (match: string, struct?: string): string =>
    struct ? struct.replace(/@\s*\w+|\w+\b(?!\s*:)/g, rename) : rename(match);
  return code.replace(/(\bstruct\s[^}]*)|@builtin\s*\([^)]*\)|[.@]\s*\w+|\w+/g, visit);
}

/** Gives everything that the files declare a suffix. */
export function isolate(files: readonly Shader[], suffix: string): Shader[] {
  const declared = new Set(files.flatMap(({ code }) => declaredNames(code)));
  return files.map((file) => ({
    ...file,
    code: renameIn(file.code, (name) => (declared.has(name) ? name + suffix : name)),
  }));
}
