import { signal, type Signal } from '@preact/signals';
import { WgcvError, type ErrorCode } from 'wgcv';

const STATUS_MS = 4000;

/** The last failure, shown until it is dismissed or another picture is chosen. */
export const problem: Signal<string> = signal('');
export const status: Signal<string> = signal('');

let statusTimer: ReturnType<typeof setTimeout> | undefined;

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof WgcvError && error.code === code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a failure. Cancelled work is none, and `recover` deals with a lost device. */
export function report(error: unknown): void {
  const cancelled = error instanceof DOMException && error.name === 'AbortError';
  if (!cancelled && !hasCode(error, 'lost')) problem.value = messageOf(error);
}

/** Shows a passing note, which screen readers speak when they are idle. */
export function announce(text: string): void {
  status.value = text;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => (status.value = ''), STATUS_MS);
}
