/**
 * Clamps every index into the named storage arrays. Kernels load past an edge and drop the value, so that no
 * branch parts their loads, but WGSL allows such a load to end the thread.
 */
export function clampIndexes(code: string, arrays: ReadonlySet<string>): string {
  /** For each open bracket, the text that closes it. */
  const closers: string[] = [];
  return code.replace(/(\.?\w+)?\[|\]/g, (token, name = '') => {
    if (token === ']') return closers.pop() ?? token;
    const clamps = arrays.has(name);
    closers.push(clamps ? `), arrayLength(&${name}) - 1)]` : ']');
    return clamps ? `${token}min(u32(` : token;
  });
}

/**
 * Dawn, under Chromium and Node, gives such a load some value and goes on. Where the GPU sees to that by itself,
 * clamping as well would slow kernels by up to a tenth.
 */
export function needsClamps(): boolean {
  return !/Chrome\/|^Node\.js/.test(globalThis.navigator?.userAgent ?? 'Node.js');
}
