import { WgcvError } from '../core/errors.ts';
import { filesOf, type Shader } from '../core/shader.ts';
import type { Constant } from '../core/step.ts';

// A shader declares each constant that it takes: `override NAME: type;` wherever WGSL allows, and `const NAME;`
// where the value sizes an array or feeds another constant. They stand in for OpenCL's `-D NAME=value`.

const OPEN_DECLARATION = /\b(?:const (\w+)|override (\w+): \w+( = \w+)?);/g;

const knownWords = /* @__PURE__ */ new WeakMap<Shader, Record<string, number>>();

/** The value of the shader's constant for a word of an enum: `BINARY_INV` for `'binary-inv'` or `'binaryInv'`. */
export function enumValue(shader: Shader, word: string): number {
  if (!knownWords.has(shader)) knownWords.set(shader, {});
  return (knownWords.get(shader)![word] ??= lookUp(shader, word));
}

function lookUp(shader: Shader, word: string): number {
  const name = word.replace(/-|(?<=[a-z])(?=[A-Z])/g, '_').toUpperCase();
  for (const { code } of filesOf(shader)) {
    const value = new RegExp(`\\bconst ${name} = (\\d+);`).exec(code)?.[1];
    if (value) return Number(value);
  }
  throw new WgcvError('internal', `${shader.file} declares no constant ${name}`);
}

export interface Specialised {
  /** The shader and its includes, with the value of each `const` written in. */
  readonly files: Shader[];
  /** Left to the pipeline, so that one module serves every value. */
  readonly overrides: Record<string, number>;
}

export function specialise(shader: Shader, constants: Readonly<Record<string, Constant>> = {}): Specialised {
  const overrides: Record<string, number> = {};
  const declared = new Set<string>();
  const isFixed = (name: string): boolean =>
    filesOf(shader).some(({ code }) => code.includes(`const ${name};`));
  const fill = (file: Shader): string =>
    file.code.replace(
      OPEN_DECLARATION,
      (declaration, fixed?: string, overridden?: string, fallback?: string) => {
        const name = (fixed ?? overridden)!;
        // Several files may each declare what they use. If one of them needs a `const`, all get that.
        if (declared.has(name)) return '';
        declared.add(name);
        const given = constants[name];
        if (given === undefined && fallback) return declaration;
        if (given === undefined) throw new WgcvError('internal', `${file.file} needs a value for ${name}`);
        const value = typeof given === 'string' ? enumValue(shader, given) : given;
        if (fixed || isFixed(name)) return `const ${name} = ${value};`;
        overrides[name] = Number(value);
        return declaration;
      },
    );
  // What a user wrote is no shader of ours, and its mistakes are the compiler's to report.
  const files = filesOf(shader).map((file) => (file.report ? file : { ...file, code: fill(file) }));
  return { files, overrides };
}

/** Safari fails on an override that the entry point does not use, so this statement uses them all. */
export function useOf(names: readonly string[]): string {
  return names.map((name) => `_ = ${name};`).join(' ');
}
