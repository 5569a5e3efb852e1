import { WgcvError } from '../core/errors.ts';
import type { Shader } from '../core/shader.ts';
import { expandAliases } from './aliases.ts';
import { withoutSuffixes } from './names.ts';

/** All that a pipeline is compiled from. */
export interface Module {
  readonly label: string;
  readonly files: readonly Shader[];
  readonly entryPoint: string;
  /** Values for the module's `override` declarations. */
  readonly overrides: Record<string, number>;
  /**
   * The bindings from 1 up; binding 0 is the uniform block. They are listed, because one that only a false
   * override uses must still be bound.
   */
  readonly storage: readonly GPUBufferBindingType[];
}

export const generated = (code: string): Shader => ({ file: '(generated)', code });

/** The text that the device gets. Each line stays where its file put it. */
export function link({ label, files }: Module): string {
  const mistake = files.find((file) => file.mistake)?.mistake;
  if (mistake) throw new WgcvError('compile', `${label} does not compile: ${mistake}`);
  return expandAliases(files.map((file) => file.code).join('\n'));
}

/** A message about one line of a file, with that line. */
export function pointAt({ file, code }: Shader, line: number, message: string): string {
  return `${file}:${line}: ${message.trim()}\n  ${code.split('\n')[line - 1]?.trim().slice(0, 200) ?? ''}`;
}

/** Says where a compiler's message points, in the file that the line came from. */
export function locate({ files }: Module, { lineNum, message: whole }: GPUCompilationMessage): string {
  // Firefox quotes the linked text, in a frame.
  const message = whole.replace(/^[\d ]*[┌│·].*\n?/gm, '').replace(/\n\s*\n/g, '\n');
  let line = lineNum;
  for (const file of files) {
    const lines = file.code.split('\n').length;
    if (line <= lines)
      return file.report?.(line, withoutSuffixes(message)) ?? withoutSuffixes(pointAt(file, line, message));
    line -= lines;
  }
  return message;
}
