import { parseCube } from 'wgcv';
import { Advice, announce, messageOf, report } from '../../app/messages.ts';
import { fingerprint } from '../../app/storage.ts';
import { edits } from './history.ts';
import { openedLooks } from './looks.ts';

/** Unlike `file.text()`, a reader also knows UTF-16 by its byte order mark. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(reader.error!));
    reader.readAsText(file);
  });
}

function faultIn(text: string, error: unknown): Advice {
  if (!/LUT_[13]D_SIZE/i.test(text))
    return new Advice('It is not a .cube file. Export the look again in that format.');
  const line = Number(/line (\d+)/.exec(messageOf(error))?.[1]);
  const isCutOff = line >= text.trimEnd().split(/\r\n?|\n/).length;
  const fault = isCutOff
    ? 'It is cut off'
    : /\d,\d/.test(messageOf(error))
      ? 'Its numbers have commas in place of points'
      : `Line ${line} cannot be read`;
  return new Advice(`${fault}. Download or export it again.`);
}

export function chooseLook(look: string | null): void {
  edits.apply({ look, lookAmount: 1 });
}

/** Keeps a .cube file among the looks, and applies it. */
export async function openLook(file: File): Promise<void> {
  let text = '';
  try {
    text = await textOf(file);
    const cube = parseCube(text);
    const key = await fingerprint(new TextEncoder().encode(text).buffer);
    openedLooks.set(key, { name: file.name, cube });
    chooseLook(key);
    announce(`Applied ${file.name}`);
  } catch (error) {
    report(`“${file.name}” could not be used as a look.`, faultIn(text, error));
  }
}
