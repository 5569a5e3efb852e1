const LOOP = /#unroll (\d+)(\s+)for \(var (\w+) = ([^;]+); \3 < ([^;]+); \3\+\+\) \{/;

/**
 * Writes out each loop under `#unroll N`, where N is the most turns that it can have. WGSL cannot ask for
 * that, and drivers give up on long bodies, which moves the arrays that they index out of registers.
 * Line numbers stay as they are. The body may not `break` or `continue`.
 */
export function unroll(source: string): string {
  const match = LOOP.exec(source);
  if (!match) {
    if (source.includes('#unroll')) throw new Error('#unroll needs `for (var i = a; i < b; i++) {` after it');
    return source;
  }
  const [head, most, gap, counter, from, to] = match;
  const start = match.index + head.length;
  let end = start;
  for (let depth = 1; depth > 0; end++) depth += Number(source[end] === '{') - Number(source[end] === '}');
  const body = unroll(source.slice(start, end - 1));
  const turns = Array.from({ length: Number(most) }, (_, turn) => {
    const text = turn === 0 ? body : body.replace(/\s+/g, ' ');
    // Clamped, because Firefox rejects an index past an array's end even in a turn that never runs.
    const value = `i32(min(${turn} + ${from}, ${to} - 1))`;
    return `if (${turn} + ${from} < ${to}) { let ${counter} = ${value}; ${text} }`;
  });
  const loop = `${gap}const_assert ${to} <= ${most} + ${from}; ${turns.join(' ')}`;
  return source.slice(0, match.index) + loop + unroll(source.slice(end));
}
