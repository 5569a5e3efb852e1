const TOKEN = /\d[\w.]*|[.@]\s*[A-Za-z_]\w*|\w+|\s+|[^]/g;
const SHORT_NAMES = Array.from('etnraiosclupdhfmgvbywxkjqzETNRAIOSCLUPDHFMGVBYWXKJQZ');

/** Drops every space that cannot change how the code splits into tokens. */
export function stripSpaces(source: string): string {
  return source.replace(/[ \t]+/g, (spaces, at: number) => {
    const [before, after] = [source[at - 1] ?? '\n', source[at + spaces.length] ?? '\n'];
    if (/[\n(){}[\],;:]/.test(before + after)) return '';
    // With no `>` before the statement ends, a `<` cannot open a template.
    const lessThan = /\w/.test(before) ? after === '<' : before === '<' && /\w/.test(after);
    if (lessThan && /^[^>;{]*[;{]/.test(source.slice(at))) return '';
    // Only a name beside an operator can close up; `<` also starts a template.
    return /\w[-=+*/%&|^!~@>]|[-=+*/%&|^!~>]\w/.test(before + after) ? '' : ' ';
  });
}

/** Where each function's tokens start and end. */
function functionsIn(tokens: readonly string[]): [number, number][] {
  const spans: [number, number][] = [];
  let start = -1;
  let depth = 0;
  tokens.forEach((token, index) => {
    if (token === 'fn') start = index;
    if (token === '{') depth++;
    if (token !== '}' || --depth > 0 || start < 0) return;
    spans.push([start, index]);
    start = -1;
  });
  return spans;
}

/** For each token that names a parameter or local: how many were in scope before that one. */
function localsIn(tokens: readonly string[], start: number, end: number): Map<number, number> {
  const locals = new Map<number, number>();
  const names: string[] = [];
  /** The length of `names` where each open scope began. A `for` has one round its body's. */
  const scopes: { length: number; isFor: boolean }[] = [];
  const nextWord = (from: number): number =>
    tokens.findIndex((token, at) => at > from && token.trim() !== '');
  let declared: string[] = [];
  const declare = (index: number): void => {
    locals.set(index, names.length + declared.length);
    declared.push(tokens[index]);
  };
  for (let index = start; index < end; index++) {
    const token = tokens[index];
    if (locals.has(index)) continue;
    if (scopes.length === 0 && /^\w/.test(token) && tokens[nextWord(index)] === ':') declare(index);
    else if (token === 'let' || token === 'var' || token === 'const') declare(nextWord(index));
    else if (names.includes(token)) locals.set(index, names.lastIndexOf(token));

    // A name comes into scope after its declaration, which may use an outer one of the same name.
    if (token === ';' || token === '{') {
      names.push(...declared);
      declared = [];
    }
    if (token === '{' || token === 'for') scopes.push({ length: names.length, isFor: token === 'for' });
    if (token === '}') {
      names.length = scopes.pop()!.length;
      if (scopes.at(-1)?.isFor) names.length = scopes.pop()!.length;
    }
  }
  return locals;
}

/** Gives parameters and locals one-letter names. Other names may be used by other files, and stay. */
export function shortenLocals(source: string): string {
  const tokens = source.match(TOKEN) ?? [];
  for (const [start, end] of functionsIn(tokens)) {
    const locals = localsIn(tokens, start, end);
    const outer = new Set(tokens.filter((_, index) => index >= start && index < end && !locals.has(index)));
    const free = SHORT_NAMES.filter((name) => !outer.has(name));
    for (const [index, place] of locals) tokens[index] = free[place] ?? `l${place}_`;
  }
  return tokens.join('');
}

/** Gives the files' own declarations two-letter names, apart from those that `outside` mentions. */
export function shortenGlobals(sources: readonly string[], outside: string): string[] {
  const all = sources.join('\n');
  const fixed = new Set([...outside.match(/\w+/g)!, ...(all.match(/(?<=[.@])\w+/g) ?? [])]);
  const taken = new Set([...fixed, ...all.match(/\w+/g)!]);
  const free = SHORT_NAMES.slice(26).flatMap((first) => SHORT_NAMES.map((second) => first + second));
  const unused = free.filter((name) => !taken.has(name));
  const names = new Map<string, string>();
  for (const [, name] of all.matchAll(/^(?:fn|const|alias|struct|override|var<\w+>) (\w+)/gm)) {
    // Names from templates start with `it_`, and are completed at run time.
    if (!fixed.has(name) && !name.startsWith('it_') && !names.has(name))
      names.set(name, unused[names.size] ?? name);
  }
  return sources.map((source) => source.replace(/\w+/g, (word) => names.get(word) ?? word));
}
