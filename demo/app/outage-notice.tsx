import type { JSX } from 'preact';
import { connect, connecting, type Outage } from './gpu.ts';

function whatToDo(kind: Outage['kind']): string {
  if (kind === 'lost')
    return 'Your edit is kept. Close other tabs or programs that use the GPU, then try again.';
  if (!isSecureContext)
    return 'Browsers offer it only to secure pages. Open this page over https or from localhost.';
  if (!navigator.gpu)
    return 'This browser does not have it. Open this page in a current Chrome, Edge, Safari or Firefox.';
  return 'This browser has it, but found no GPU to use. Turn on graphics acceleration in its settings, update your graphics driver, or try another browser.';
}

export function OutageNotice({ kind, detail }: Outage): JSX.Element {
  return (
    <div class="outage" role="alert">
      <h2>{kind === 'lost' ? 'The GPU stopped responding' : 'This editor needs WebGPU'}</h2>
      <p>{whatToDo(kind)}</p>
      {navigator.gpu && (
        <button type="button" class="primary" disabled={connecting.value} onClick={() => void connect()}>
          Try again
        </button>
      )}
      <details>
        <summary>Details</summary>
        {detail}
      </details>
    </div>
  );
}
