import { downloadZip } from 'client-zip';
import { convertColorSpace, encode, resize, type Photo, type Size } from 'wgcv';
import { withGpu } from '../../app/gpu.ts';
import { withPhoto, type Entry } from '../../app/library.ts';
import { Advice, announce, hasCode, report } from '../../app/messages.ts';
import { distinct, stemOf } from '../../app/names.ts';
import { save } from '../../app/save.ts';
import { partOf, runTask, type Watch } from '../../app/task.ts';
import { brighten, develop } from '../develop/develop.ts';
import type { Floats } from '../develop/stages.ts';
import type { Edit } from '../model/edit.ts';
import { cropIn, scaled, wholeFrame } from '../model/framing.ts';
import { edits } from '../model/history.ts';
import { exportOptions, FORMATS, type ExportOptions } from './options.ts';

export function exportedSize(photo: Size, edit: Edit, { longSide = Infinity }: ExportOptions): Size {
  const { width, height } = cropIn(wholeFrame(photo, edit), edit.crop);
  return scaled({ width, height }, Math.min(1, longSide / Math.max(width, height)));
}

async function fileOf(photo: Photo, edit: Edit, options: ExportOptions, watch: Watch): Promise<Blob> {
  const { format, maxKilobytes } = options;
  const { type, bits, isLossy, longestSide } = FORMATS[format];
  const size = exportedSize(photo.image, edit, options);
  if (Math.max(size.width, size.height) > longestSide)
    throw new Advice(
      `${format} holds at most ${longestSide.toLocaleString('en')} pixels a side. Set a shorter long side, or choose another format.`,
    );
  const automatic = photo.image.colorSpace === 'srgb' ? 'srgb' : 'display-p3';
  const to = options.colorSpace === 'automatic' ? automatic : options.colorSpace;
  const developed = develop(photo, edit);
  const forFile = (image: Floats): Floats => convertColorSpace(resize(image, size), { to });
  const maxBytes = isLossy && maxKilobytes ? 1000 * maxKilobytes : undefined;
  try {
    return await encode(forFile(developed), {
      ...watch,
      type,
      bits,
      maxBytes,
      quality: options.quality / 100,
      hdr:
        options.hdr && photo.hdr && format === 'JPEG' ? forFile(brighten(developed, photo, edit)) : undefined,
      metadata: options.metadata ? photo.metadata : undefined,
      location: options.location,
    });
  } catch (error) {
    if (!maxBytes || !hasCode(error, 'encode')) throw error;
    throw new Advice(
      `It does not fit in ${maxKilobytes} kB at any quality. Raise the limit, or set a shorter long side.`,
    );
  }
}

/** Saves one photo as its own file, and several as a ZIP. One that fails does not hold back the others. */
export function exportPhotos(photos: readonly Entry[]): Promise<void> {
  const options = exportOptions.value;
  edits.commit();
  const editsNow = photos.map(({ id }) => edits.of(id));
  const stems = distinct(photos.map(({ name }) => `${stemOf(name)}-edited`));
  return runTask('Exporting', 'The export failed.', async (watch) => {
    const files: File[] = [];
    const failures = new Map<string, unknown>();
    for (const [index, entry] of photos.entries()) {
      const part = partOf(watch, index, photos.length);
      await withGpu((context) =>
        withPhoto(context, entry, (photo) => fileOf(photo, editsNow[index], options, part)),
      ).then(
        (blob) =>
          files.push(
            new File([blob], `${stems[index]}.${FORMATS[options.format].extension}`, { type: blob.type }),
          ),
        (error: unknown) => failures.set(entry.name, error),
      );
      watch.signal.throwIfAborted();
    }
    if (files.length > 0) {
      const file =
        photos.length === 1 ? files[0] : new File([await downloadZip(files).blob()], 'edited-photos.zip');
      watch.signal.throwIfAborted();
      save(file, file.name);
      announce(`Exported ${file.name}`);
    }
    const [firstFailure] = failures.values();
    if (firstFailure) report(`“${[...failures.keys()].join('”, “')}” could not be exported.`, firstFailure);
  });
}
