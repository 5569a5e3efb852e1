const ALIAS = /\balias\s+(\w+)\s*=\s*([^;]+);/g;
/** A name where it is declared: after a keyword, or as a parameter or member. */
const DECLARED = /\b(?:alias|const|override|let|var(?:\s*<[^>]*>)?)\s+(\w+)|[(,{]\s*(\w+)\s*:/g;
/** A word, with the dot or at-sign that would make it a member or an attribute. */
const WORD = /[.@]?\s*\w+/g;

/** The names that a module declares more than once, so that one may hide another. */
function ambiguousNames(code: string): Set<string> {
  const seen = new Set<string>();
  const ambiguous = new Set<string>();
  for (const [, declared, parameter] of code.matchAll(DECLARED)) {
    const name = declared ?? parameter;
    (seen.has(name) ? ambiguous : seen).add(name);
  }
  return ambiguous;
}

/**
 * Writes out every `alias`, and leaves each line where it was. Safari's and Firefox's compilers take an array
 * that is named through an alias for a different type, and so give code that the driver refuses.
 * An alias stays if writing it out could change the meaning, as when a user's variable hides it.
 */
export function expandAliases(code: string): string {
  const ambiguous = ambiguousNames(code);
  const types = new Map<string, string>();
  const rest = code.replace(ALIAS, (declaration, name: string, type: string) => {
    if ([name, ...type.match(/\w+/g)!].some((word) => ambiguous.has(word))) return declaration;
    types.set(name, type.replace(/\s+/g, ' ').trim());
    return declaration.replace(/[^\n]/g, '');
  });

  // An alias that refers to itself is left for the compiler to report.
  const expand = (text: string, within: readonly string[]): string =>
    text.replace(WORD, (word) => {
      const name = word.trimStart();
      if (!types.has(name) || within.includes(name)) return word;
      return word.replace(name, () => expand(types.get(name)!, [...within, name]));
    });
  // In `let a: array<u32, 4>= b`, the end of a type must not join the next sign.
  return types.size > 0 ? expand(rest.replace(/(\w)=(?!=)/g, '$1 ='), []) : rest;
}
