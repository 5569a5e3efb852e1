import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';

const ROOT = join(import.meta.dirname, '../..');
const manual = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));

const proseOf = (path) => readFileSync(path, 'utf8').replace(/^```[^]*?^```/gm, '');

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(path) {
  const slugs = Array.from(proseOf(path).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const repeats = slugs.slice(0, index).filter((earlier) => earlier === slug).length;
    return repeats ? `${slug}-${repeats}` : slug;
  });
}

it.each(['README.md', ...manual.map((name) => `docs/${name}`)])('%s has no broken link', (name) => {
  const page = join(ROOT, name);
  const links = Array.from(proseOf(page).matchAll(/\]\((?!\w+:)([^)\s]+)\)/g), ([, link]) => link);
  const broken = links.filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});
