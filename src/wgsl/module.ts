import { expandAliases } from './aliases.ts';

/** A stretch of a module's text, with the file that compile errors in it are reported against. */
export interface Chunk {
  readonly file?: string;
  readonly code: string;
}

/** All that a pipeline is compiled from. */
export interface Module {
  readonly label: string;
  readonly chunks: readonly Chunk[];
  readonly entryPoint: string;
  /** Values for the module's `override` declarations. */
  readonly overrides: Record<string, number>;
  /** From binding 0 up. Layouts are explicit, because a binding under a false override must still be bound. */
  readonly bindings: readonly GPUBufferBindingLayout[];
}

export const generated = (code: string): Chunk => ({ code });

/** The text that the device gets. Each line stays where its chunk put it. */
export function link({ chunks }: Module): string {
  return expandAliases(chunks.map((chunk) => chunk.code).join('\n'));
}

/** Says where a compiler's message points, in the file that the line came from. */
export function locate({ chunks }: Module, { lineNum, message }: GPUCompilationMessage): string {
  let line = lineNum;
  for (const { file = '(generated)', code } of chunks) {
    const lines = code.split('\n');
    if (line <= lines.length) {
      return `${file}:${line}: ${message.trim()}\n  ${lines[line - 1]?.trim().slice(0, 200) ?? ''}`;
    }
    line -= lines.length;
  }
  return message;
}
