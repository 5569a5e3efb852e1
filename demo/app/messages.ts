import { signal, type Signal } from '@preact/signals';
import { WgcvError, type ErrorCode } from 'wgcv';

const STATUS_MS = 4000;

/** The library's own messages are for programmers. */
const ADVICE: Partial<Record<ErrorCode, string>> = {
  decode:
    'It is damaged, or not in a format that can be read here. JPEG, PNG, WebP, TIFF, HEIC and RAW files work.',
  limit: 'It is too large for this device. Try a smaller picture.',
  memory: 'The GPU has too little memory for it. Close other tabs, or try a smaller picture.',
  lost: 'The GPU stopped responding. Try again once it is back.',
  encode: 'This browser cannot write such a file. Choose JPEG or PNG.',
};

/** A failure whose message is already in plain words. */
export class Advice extends Error {}

/** The last failure, shown until it is dismissed or something succeeds. */
export const problem: Signal<string> = signal('');
export const status: Signal<string> = signal('');

let statusTimer: ReturnType<typeof setTimeout> | undefined;

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof WgcvError && error.code === code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function adviceFor(error: unknown): string {
  if (error instanceof Advice) return error.message;
  console.warn(error);
  return (
    (error instanceof WgcvError && ADVICE[error.code]) ||
    'Something unexpected went wrong. Try again, or reload the page.'
  );
}

/** Says what could not be done, and why. */
export function report(failed: string, error: unknown): void {
  problem.value = `${failed} ${adviceFor(error)}`;
}

/** The same for a picture on screen, which is drawn anew if its photo or its device has been replaced. */
export function reportDrawing(error: unknown): void {
  if (!hasCode(error, 'lost') && !hasCode(error, 'disposed'))
    report('The picture could not be shown.', error);
}

/** Shows a passing note of success, which screen readers speak when they are idle. */
export function announce(text: string): void {
  problem.value = '';
  status.value = text;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => (status.value = ''), STATUS_MS);
}
