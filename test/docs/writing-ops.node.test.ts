// Writes the page's example op into a scratch tree beside the real engine, and runs the example's own test.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

const ROOT = join(import.meta.dirname, '../..');
const tree = mkdtempSync(join(tmpdir(), 'wgcv-example-'));
afterAll(() => rmSync(tree, { recursive: true }));

const page = readFileSync(join(ROOT, 'docs/writing-ops.md'), 'utf8');
for (const [, path, code] of page.matchAll(/^```\w+ (\S+\/\S+)\r?\n([^]*?)^```/gm)) {
  mkdirSync(dirname(join(tree, path)), { recursive: true });
  writeFileSync(join(tree, path), code);
}
for (const path of ['src/core', 'test/support']) symlinkSync(join(ROOT, path), join(tree, path), 'junction');

await import(join(tree, 'test/ops/solarize.test.ts'));
