import {
  align,
  convertColorSpace,
  encode,
  meanStdDev,
  mergeMertens,
  warpPerspective,
  type Context,
  type Photo,
} from 'wgcv';
import { asBytes, decode } from '../app/decode.ts';
import { withGpu } from '../app/gpu.ts';
import { add, type Entry } from '../app/library.ts';
import { Advice } from '../app/messages.ts';
import { stemOf } from '../app/names.ts';
import { partOf, runTask, type Watch } from '../app/task.ts';

interface Shot extends Photo {
  readonly name: string;
  readonly brightness: number;
}

/** What a shot does not cover becomes transparent, and so takes no part in the merge. */
async function laidOn(reference: Shot, { image, name }: Shot): Promise<Photo['image']> {
  const matrix = await align(image, reference.image);
  if (!matrix)
    throw new Advice(`“${name}” does not line up with “${reference.name}”. Select shots of one scene.`);
  const { width, height, colorSpace } = reference.image;
  return convertColorSpace(warpPerspective(image, { matrix, width, height, interpolation: 'cubic' }), {
    to: colorSpace,
  });
}

/** The middle exposure gives the frame, the name and the metadata. */
async function merge(context: Context, entries: readonly Entry[], watch: Watch): Promise<File> {
  const opened: Photo[] = [];
  const steps = 2 * entries.length;
  try {
    const shots: Shot[] = [];
    for (const { file, name } of entries) {
      opened.push(await decode(context, file));
      const photo = opened.at(-1)!;
      shots.push({ ...photo, name, brightness: (await meanStdDev(asBytes(photo.image))).mean[1] });
      watch.signal.throwIfAborted();
      watch.onProgress(shots.length / steps);
    }
    const reference = shots.toSorted((a, b) => a.brightness - b.brightness)[shots.length >> 1];
    const layers = [reference.image];
    for (const shot of shots.filter((other) => other !== reference)) {
      layers.push(await laidOn(reference, shot));
      watch.signal.throwIfAborted();
      watch.onProgress((shots.length + layers.length - 1) / steps);
    }
    const merged = await encode(mergeMertens(layers), {
      metadata: reference.metadata,
      location: true,
      ...partOf(watch, steps - 1, steps),
    });
    return new File([merged], `${stemOf(reference.name)}-merged.png`, { type: merged.type });
  } finally {
    for (const photo of opened) photo.dispose();
  }
}

/** Merges shots of different exposure into a new photo of 16 bits, and opens that. */
export function mergeBracket(entries: readonly Entry[]): Promise<void> {
  return runTask('Merging', 'The photos could not be merged.', async (watch) => {
    await add([await withGpu((context) => merge(context, entries, watch))]);
  });
}
