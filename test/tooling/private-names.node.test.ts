import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { explain, fill } from 'wgcv';
import { ops } from 'wgcv/registry';
import { PRIVATE_NAMES } from '../../scripts/private-names-plugin.ts';
import { context } from '../support/context.ts';

const pages = readdirSync('docs').filter((name) => name.endsWith('.md') && name !== 'architecture.md');

test('the build shortens no name that users can see', () => {
  const manual = pages.map((page) => readFileSync(`docs/${page}`, 'utf8')).join('\n');
  const [pass] = explain(fill(context, { width: 1, height: 1, channels: 1, depth: 'u8', value: 0 }));
  const objects = [
    context.stats(),
    context.info,
    pass,
    ...Object.values(ops).flatMap((op) => [op, op.args, op.params]),
  ];
  const seen = new Set([
    ...objects.flatMap((object) => Object.keys(object)),
    ...Array.from(manual.matchAll(/`(\w+)`|\.(\w+)|(\w+): /g), (match) => match[1] ?? match[2] ?? match[3]),
  ]);
  expect(PRIVATE_NAMES.filter((name) => seen.has(name))).toEqual([]);
});
