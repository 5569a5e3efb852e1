const MIB = 2 ** 20;
const DESKTOP_BUDGET = 1024 * MIB;
/**
 * iOS ends a page without a word near 1.5 GB in all. This holds a 48 MP photo and its result, and leaves room for
 * the decoded bitmap and the export, which are outside the budget.
 */
const HANDHELD_BUDGET = 512 * MIB;
/** Of the device's memory, where the browser tells how much there is. */
const LARGEST_SHARE = 1 / 4;

/** What `navigator` may tell of the machine. A worker's has no touch points. */
export interface Machine {
  readonly userAgent?: string;
  readonly maxTouchPoints?: number;
  /** In GiB. */
  readonly deviceMemory?: number;
}

function isHandheld({ userAgent = '', maxTouchPoints }: Machine): boolean {
  if (/iPhone|iPad|iPod|Android|Mobile/.test(userAgent)) return true;
  // An iPad calls itself a Mac, and only its touch screen gives it away.
  return /Macintosh/.test(userAgent) && !/Chrome\/|Firefox\//.test(userAgent) && maxTouchPoints !== 0;
}

export function defaultBudget(machine: Machine = globalThis.navigator ?? {}): number {
  const share = (machine.deviceMemory ?? Infinity) * 1024 * MIB * LARGEST_SHARE;
  return Math.min(isHandheld(machine) ? HANDHELD_BUDGET : DESKTOP_BUDGET, share);
}
