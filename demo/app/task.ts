import { signal, type Signal } from '@preact/signals';
import { announce, problem, report } from './messages.ts';

/** Long work, such as an export. One runs at a time. */
export interface Task {
  readonly label: string;
  /** From 0 to 1. */
  readonly progress: Signal<number>;
  readonly cancel: () => void;
}

/** As `encode` takes them. */
export interface Watch {
  readonly signal: AbortSignal;
  readonly onProgress: (done: number) => void;
}

export const task: Signal<Task | undefined> = signal();

/** The watch for one of `count` equal parts of some work. */
export function partOf({ signal, onProgress }: Watch, index: number, count: number): Watch {
  return { signal, onProgress: (done) => onProgress((index + done) / count) };
}

/** Shows the work's progress, and reports it with `failed` if it throws. */
export async function runTask(
  label: string,
  failed: string,
  work: (watch: Watch) => Promise<void>,
): Promise<void> {
  if (task.peek()) return;
  const [controller, progress] = [new AbortController(), signal(0)];
  const cancel = (): void => {
    controller.abort();
    task.value = undefined;
    announce('Cancelled');
  };
  task.value = { label, progress, cancel };
  problem.value = '';
  try {
    await work({ signal: controller.signal, onProgress: (done) => (progress.value = done) });
  } catch (error) {
    if (!controller.signal.aborted) report(failed, error);
  }
  if (!controller.signal.aborted) task.value = undefined;
}
