import { mustBe } from '../core/errors.ts';

/** Names end up in generated WGSL, so they must be identifiers there. */
export function checkName(name: unknown, what: string): void {
  if (typeof name !== 'string' || !/^[a-z]\w*$/i.test(name)) {
    throw mustBe(what, 'a WGSL identifier: a letter, then letters, digits or _', name);
  }
}

export function checkObject<T extends object>(value: T, name: string): T {
  if (typeof value !== 'object' || !value || Array.isArray(value)) throw mustBe(name, 'an object', value);
  return value;
}
