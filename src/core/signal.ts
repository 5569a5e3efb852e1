import { mustBe } from './errors.ts';

function parse(signal: AbortSignal, name: string): AbortSignal {
  if (typeof signal?.throwIfAborted !== 'function') throw mustBe(name, 'an AbortSignal', signal);
  return signal;
}

export const SIGNAL_PARAM = { type: 'custom', optional: true, parse } as const;
