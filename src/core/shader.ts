/** A WGSL file without comments, with its lines in place, and the files that it includes. */
export interface Shader {
  readonly file: string;
  readonly code: string;
  readonly includes: readonly Shader[];
}

/** Wraps WGSL that arrives at run time. */
export function shaderFromText(file: string, text: string, includes: readonly Shader[] = []): Shader {
  const code = text.replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) => comment.replace(/[^\n]/g, ' '));
  return { file, code, includes };
}

/** The shader and everything that it includes, each file once. */
export function filesOf(shader: Shader): Shader[] {
  return [...new Set([...shader.includes.flatMap(filesOf), shader])];
}
