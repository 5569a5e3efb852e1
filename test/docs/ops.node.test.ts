import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ops } from 'wgcv/registry';
import { opReference } from '../../scripts/op-reference.ts';
import { cv } from '../support/opencv.ts';

const page = (name) =>
  readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8').replaceAll('\r', '');
const names = Object.keys(ops);

it('has an op reference that is up to date', () => {
  expect(page('ops'), 'docs/ops.md is stale: run `npm run docs`').toBe(opReference());
});

it('gives every op one entry', () => {
  const entries = [...opReference().matchAll(/^### (.*)/gm)].map(([, name]) => name);
  expect(entries.toSorted()).toEqual(names.toSorted());
});

it('names every op for those who come from opencv.js, beside names that it really has', () => {
  const text = page('opencv');
  const section = text.slice(text.indexOf('## Names'), text.indexOf('## Deliberate'));
  expect(names.filter((name) => !section.includes(`\`${name}\``))).toEqual([]);
  expect([...text.matchAll(/\bcv\.(\w+)/g)].map(([, name]) => name).filter((name) => !(name in cv))).toEqual(
    [],
  );
});
