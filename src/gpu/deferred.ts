import type { GpuImage } from '../core/image.ts';
import type { DeferredStep } from '../core/step.ts';

const defers = (image: GpuImage): boolean => image.defers;

/** The deferred steps behind the images whose recipes have yet to be written. */
export function undecidedIn(images: readonly GpuImage[]): DeferredStep[] {
  const steps: DeferredStep[] = [];
  if (!images.some(defers)) return steps;
  const seen = new Set(images);
  for (const { step, inputs } of seen) {
    if (step.kind === 'deferred' && !step.recipe) steps.push(step);
    for (const input of inputs.filter(defers)) seen.add(input);
  }
  return steps;
}
