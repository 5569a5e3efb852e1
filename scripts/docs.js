// Writes docs/ops.md. Vite loads the sources, since they are TypeScript and import WGSL.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const { fromSources } = (await runnerImport(fromRoot('vite.config.ts'))).module;
const { opReference } = (await runnerImport(fromRoot('scripts/op-reference.ts'), fromSources)).module;
writeFileSync(fromRoot('docs/ops.md'), opReference());
