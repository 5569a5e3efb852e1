import type { JSX } from 'preact';
import { problem, status } from './messages.ts';
import { saveAgain, storageFailure } from './storage.ts';
import { task } from './task.ts';

const STORAGE_ADVICE: Partial<Record<string, string>> = {
  QuotaExceededError: 'This browser has no more room. Remove some photos, or export what you want to keep.',
  VersionError: 'A newer version of this editor has been used here. Reload the page to get it.',
};

/** Stays for as long as it is true. */
export function StorageWarning(): JSX.Element | null {
  if (!storageFailure.value) return null;
  const advice = STORAGE_ADVICE[(storageFailure.value as Error).name];
  return (
    <div class="app-warning">
      <p role="alert">
        Your work is not being saved.{' '}
        {advice ?? 'This browser refuses to store it, so export it before you leave.'}
      </p>
      <button type="button" onClick={saveAgain}>
        Save again
      </button>
    </div>
  );
}

export function Notices(): JSX.Element {
  const running = task.value;
  return (
    <div class="app-messages">
      {problem.value && (
        <div class="app-problem">
          <p role="alert">{problem.value}</p>
          <button type="button" class="quiet" aria-label="Dismiss" onClick={() => (problem.value = '')}>
            ×
          </button>
        </div>
      )}
      {running && (
        <div class="app-task" aria-busy="true">
          <label>
            {running.label} <progress value={running.progress} />
          </label>
          <button type="button" onClick={running.cancel}>
            Cancel
          </button>
        </div>
      )}
      <p class="app-status" role="status">
        {status.value}
      </p>
    </div>
  );
}
