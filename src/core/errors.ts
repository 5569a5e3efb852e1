export type ErrorCode =
  | 'unavailable'
  | 'argument'
  | 'unsupported'
  | 'decode'
  | 'encode'
  | 'compile'
  | 'limit'
  | 'memory'
  | 'disposed'
  | 'lost'
  | 'internal';

/** Every failure of the library. Branch on `code`; the message is for people. */
export class WgcvError extends Error {
  override readonly name = 'WgcvError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** A value as a message shows it: short, whatever its size. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return `'${value.slice(0, 60)}'`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) {
    const short = value.length <= 9 && !value.some(Array.isArray);
    return short ? `[${value.map(describe).join(', ')}]` : `an array of ${value.length}`;
  }
  if (value instanceof Promise) return 'a promise (is an await missing?)';
  if (ArrayBuffer.isView(value)) return `${value.constructor.name}(${(value as Uint8Array).length})`;
  const text = typeof value.toString === 'function' ? (value as { toString(): string }).toString() : '';
  return text === '' || text === '[object Object]' ? 'an object' : text;
}

export function mustBe(name: string, wanted: string, got: unknown, code: ErrorCode = 'argument'): WgcvError {
  return new WgcvError(code, `${name} must be ${wanted}, got ${describe(got)}`);
}

export function overBudget(needed: number, available: number): WgcvError {
  return new WgcvError(
    'memory',
    `${needed} bytes are needed but memoryBudget leaves ${Math.max(0, available)}; ` +
      'dispose images that are no longer needed, or raise the budget',
  );
}

export function messageOf(error: unknown): string {
  return (error as Error | undefined)?.message ?? String(error);
}

/** The error with `call` before its message, and its stack as it was. A copy, since errors are shared among calls. */
export function named(call: string, error: unknown): unknown {
  if (!(error instanceof WgcvError)) return error;
  const copy = new WgcvError(
    error.code,
    `${call}: ${error.message}`,
    error.cause ? { cause: error.cause } : {},
  );
  copy.stack = error.stack?.replace(error.message, () => copy.message);
  return copy;
}

let insideCall = false;

/** Runs `body`, naming `call` in its errors. Calls nest, and the one that the user made is named. */
export function naming<T>(call: string, body: () => T): T {
  if (insideCall) return body();
  insideCall = true;
  try {
    return body();
  } catch (error) {
    throw named(call, error);
  } finally {
    insideCall = false;
  }
}
