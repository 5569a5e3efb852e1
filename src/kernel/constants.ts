import { mustBe, WgcvError } from '../core/errors.ts';
import { checkObject } from './names.ts';

export type Constants = string | Readonly<Record<string, number | boolean>>;

/** A WGSL literal's value, or NaN. */
export function literalValue(text: string): number {
  if (text === 'true' || text === 'false') return Number(text === 'true');
  return Number(text.replace(/^0x/i.test(text) ? /[iu]$/ : /[iuf]$/, '') || NaN);
}

/** Reads an object, or options such as `-D RADIUS=3 -D FAST`. */
export function parseConstants(given: Constants, name: string): Map<string, number> {
  const constants = new Map<string, number>();
  const add = (key: string, value: number, shown: unknown): string => {
    if (!Number.isFinite(value)) throw mustBe(`the constant ${key}`, 'a finite number or a boolean', shown);
    constants.set(key, value);
    return '';
  };
  if (typeof given === 'string') {
    const rest = given.replace(/-D\s*(\w+)(?:=(\S*))?/g, (_, key: string, text: string = '1') =>
      add(key, literalValue(text), text),
    );
    if (rest.trim()) throw mustBe(name, "options such as '-D RADIUS=3 -D FAST'", given);
  } else {
    for (const [key, value] of Object.entries(checkObject(given, name))) {
      add(key, typeof value === 'boolean' ? Number(value) : value, value);
    }
  }
  return constants;
}

/** The constants as WebGPU takes them. Each must be an `override` of the source, and fit its type. */
export function overridesOf(code: string, constants: ReadonlyMap<string, number>): Record<string, number> {
  const pattern = /(?:@id\(\s*(\d+)\s*\)\s*)?\boverride\s+(\w+)\s*([^;]*)/g;
  const declared = new Map([...code.matchAll(pattern)].map(([, id, name, rest]) => [name, { id, rest }]));
  const overrides: Record<string, number> = {};
  for (const [name, value] of constants) {
    const found = declared.get(name);
    if (!found) {
      const known = [...declared.keys()].join(', ') || 'none';
      throw new WgcvError('argument', `unknown constant '${name}'; the source's overrides are: ${known}`);
    }
    if (value % 1 && /^:\s*[iu]32|^=\s*-?\d+[iu]?\s*$/.test(found.rest)) {
      throw mustBe(`the constant ${name}`, 'a whole number', value);
    }
    overrides[found.id ?? name] = value;
  }
  return overrides;
}
