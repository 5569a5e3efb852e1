import type { GpuImage } from '../core/image.ts';
import { timePass } from '../gpu/time-pass.ts';
import { isEmptyList } from './images.ts';
import { jobFor, passOf, type Pass } from './inspect.ts';

export interface TimedPass extends Pass {
  readonly ms: number;
}

/** Runs the image's passes one at a time, and times each. */
export async function profile(image: GpuImage | readonly GpuImage[]): Promise<TimedPass[]> {
  if (isEmptyList(image)) return [];
  const passes: TimedPass[] = [];
  const job = jobFor('profile', image, {
    intercept: async (dispatch, record) => {
      passes.push({ ...passOf(dispatch), ms: await timePass(job, record) });
    },
  });
  return job.engine.queue.submit(job, () => passes);
}
