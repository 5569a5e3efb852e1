import crc from 'crc-32';
import type { Shape } from '../../core/format.ts';
import { ascii, concat, deflate, u32s, type Bytes } from '../bytes.ts';
import { writeProfile } from '../write-profile.ts';
import { COLOR_TYPES, PNG_SIGNATURE } from './chunks.ts';

const SUBTRACT_LEFT = 1;

function chunk(type: string, body: Bytes): Bytes[] {
  const name = ascii(type);
  return [u32s(body.length), name, body, u32s(crc.buf(body, crc.buf(name)))];
}

/** A PNG of RGBA bytes, tagged with their colour space. */
export async function writePng(pixels: Uint8Array, { width, height, colorSpace }: Shape): Promise<Blob> {
  const rowBytes = 4 * width;
  const rows = new Uint8Array((rowBytes + 1) * height);
  for (let from = 0, to = 0; from < pixels.length;) {
    rows[to++] = SUBTRACT_LEFT;
    for (let byte = 0; byte < rowBytes; byte++, from++)
      rows[to++] = pixels[from] - (byte < 4 ? 0 : pixels[from - 4]);
  }
  const parts = [
    Uint8Array.from(PNG_SIGNATURE),
    ...chunk('IHDR', concat(u32s(width, height), [8, COLOR_TYPES.rgba, 0, 0, 0])),
    ...(colorSpace === 'srgb'
      ? chunk('sRGB', Uint8Array.of(0))
      : chunk('iCCP', concat(ascii(colorSpace), [0, 0], await deflate(writeProfile(colorSpace))))),
    ...chunk('IDAT', await deflate(rows)),
    ...chunk('IEND', new Uint8Array()),
  ];
  return new Blob([concat(...parts)], { type: 'image/png' });
}
