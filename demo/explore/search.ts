import { ops, type RegisteredOp } from 'wgcv/registry';

/** Lower case, and one spelling of the words that have two. */
const plain = (text: string): string =>
  text.toLowerCase().replaceAll('grey', 'gray').replaceAll('colour', 'color');

/** Where a word may be found, the most telling first. Names shorten "histogram", as OpenCV's do. */
function textsOf({ name, params, help }: RegisteredOp): string[] {
  const choices = Object.values(params).flatMap(({ values = [] }) => values);
  return [name.replace(/Hist$/, 'Histogram'), choices.join(' '), help, Object.keys(params).join(' ')].map(
    plain,
  );
}

/** The ops that match every word, the best first. */
export function namesMatching(query: string): string[] {
  const words = plain(query)
    .replace(/^\s*cv2?\./, '')
    .split(/[\s_]+/)
    .filter(Boolean);
  const rankOf = (op: RegisteredOp): number => {
    if (plain(op.name) === words.join('')) return -1;
    const texts = textsOf(op);
    const places = words.map((word) => texts.findIndex((text) => text.includes(word)));
    return places.includes(-1) ? Infinity : places.reduce((sum, place) => sum + place, 0);
  };
  return Object.values(ops)
    .map((op) => ({ name: op.name, rank: rankOf(op) }))
    .filter(({ rank }) => rank < Infinity)
    .toSorted((a, b) => a.rank - b.rank || a.name.localeCompare(b.name))
    .map(({ name }) => name);
}
