/** A WGSL file without comments, with its lines in place, and the files that it includes. */
export interface Shader {
  /** Compile errors are reported against it. */
  readonly file: string;
  readonly code: string;
  readonly includes?: readonly Shader[];
  /** For text that was rewritten from a user's: puts a compiler's message in their words, and on their line. */
  readonly report?: (line: number, message: string) => string;
  /** A fault that is known without compiling, and that a compiler would describe badly. */
  readonly mistake?: string;
}

/** Keeps newlines, so that compile errors keep their line numbers. WGSL's block comments nest. */
export function stripComments(source: string): string {
  let depth = 0;
  let inLineComment = false;
  return source.replace(/^\uFEFF|\r/g, '').replace(/\/\/|\/\*|\*\/|[^]/g, (token) => {
    if (token === '\n') {
      inLineComment = false;
      return token;
    }
    if (inLineComment) return '';
    if (token === '/*') depth++;
    else if (depth > 0) depth -= Number(token === '*/');
    else if (token === '//') inLineComment = true;
    else return token;
    return ' ';
  });
}

/** Wraps WGSL that arrives at run time. */
export function shaderFromText(file: string, text: string, includes: readonly Shader[] = []): Shader {
  return { file, code: stripComments(text), includes };
}

/** The shader and everything that it includes, each file once. */
export function filesOf(shader: Shader): Shader[] {
  return [...new Set([...(shader.includes ?? []).flatMap(filesOf), shader])];
}
