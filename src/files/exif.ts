import { viewOf } from './bytes.ts';

const ORIENTATION_TAG = 0x112;
const ENTRY_BYTES = 12;

/** The orientation in an EXIF block, from 1 to 8. It is 1, upright, where the block is silent or damaged. */
export function orientationOf(tiff: Uint8Array | undefined): number {
  if (!tiff || tiff.length < 8) return 1;
  const view = viewOf(tiff);
  const isLittleEndian = tiff[0] === 0x49;
  const directory = view.getUint32(4, isLittleEndian);
  if (directory + 2 > tiff.length) return 1;
  const end = Math.min(tiff.length, directory + 2 + ENTRY_BYTES * view.getUint16(directory, isLittleEndian));
  for (let entry = directory + 2; entry + ENTRY_BYTES <= end; entry += ENTRY_BYTES) {
    if (view.getUint16(entry, isLittleEndian) !== ORIENTATION_TAG) continue;
    const orientation = view.getUint16(entry + 8, isLittleEndian);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
  }
  return 1;
}
