import { WgcvError } from '../core/errors.ts';

export interface LossListener {
  stop(reason: WgcvError): void;
}

interface Watch {
  readonly lost: Promise<WgcvError>;
  readonly listeners: Set<WeakRef<LossListener>>;
}

const watches = /* @__PURE__ */ new WeakMap<GPUDevice, Watch>();

function watch(device: GPUDevice): Watch {
  const listeners = new Set<WeakRef<LossListener>>();
  const lost = device.lost.then(({ message }) => {
    const error = new WgcvError('lost', `the GPU device was lost (${message}); create a new context`);
    for (const listener of listeners) listener.deref()?.stop(error);
    return error;
  });
  return { lost, listeners };
}

/**
 * Stops `listener` when the device is lost, and then resolves. A callback on `device.lost` lives as long as the
 * device, so there is one for each device, and it holds its listeners weakly.
 */
export function onLoss(device: GPUDevice, listener: LossListener): Promise<WgcvError> {
  if (!watches.has(device)) watches.set(device, watch(device));
  const { lost, listeners } = watches.get(device)!;
  for (const earlier of listeners) if (!earlier.deref()) listeners.delete(earlier);
  listeners.add(new WeakRef(listener));
  return lost;
}
