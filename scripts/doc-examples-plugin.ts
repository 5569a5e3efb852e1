import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';

const ROOT = normalizePath(fileURLToPath(new URL('..', import.meta.url)));
const SCOPE = `${ROOT}test/support/doc-scope.ts`;
/** `docs/kernels.md.12.ts` is the block that starts on line 12, and `docs/kernels.md.examples.ts` lists them. */
const MODULE = /^(.*\.md)\.(\d+|examples)\.ts$/;

interface Block {
  readonly title: string;
  readonly line: number;
  readonly code: string;
}

/** The `ts` and `js` blocks, titled by their heading, and from the second under one heading by a number too. */
function blocksOf(markdown: string): Block[] {
  const blocks: Block[] = [];
  let [heading, count] = ['', 0];
  for (const match of markdown.matchAll(/^#+ (.*)|^```(.*)\n([^]*?)^```/gm)) {
    const [, title, language, code] = match;
    if (title) [heading, count] = [title.replaceAll('`', ''), 0];
    if (language !== 'ts' && language !== 'js') continue;
    const line = markdown.slice(0, match.index).split('\n').length;
    blocks.push({ title: ++count > 1 ? `${heading} ${count}` : heading, line, code });
  }
  return blocks;
}

/** Exports the block's top-level names, and imports those of the scope that it does not declare. */
function moduleOf({ code, line }: Block): string {
  const provided = [...readFileSync(SCOPE, 'utf8').matchAll(/^export const (\w+)/gm)]
    .map(([, name]) => name)
    .filter((name) => !new RegExp(`^(const|let|import) [^=;]*\\b${name}\\b`, 'm').test(code));
  // Template literals hold WGSL, whose declarations are not the module's.
  const exported = code.replace(/`[^`]*`|^(?:const|let|function|async function) /gm, (found) =>
    found.startsWith('`') ? found : `export ${found}`,
  );
  return `import { ${provided.join()} } from ${JSON.stringify(SCOPE)};${'\n'.repeat(line)}${exported}`;
}

/**
 * Lets tests run the code in Markdown as it is written. The default export of `page.md?examples` maps each
 * block's title to a function that runs it and gives its top-level names. A block marked `ts fragment` is left out.
 */
export function docExamples(): Plugin {
  return {
    name: 'doc-examples',
    enforce: 'pre',
    async resolveId(id, importer) {
      if (MODULE.test(id)) return id.startsWith(ROOT) ? id : ROOT + id.slice(1);
      if (!id.endsWith('.md?examples')) return null;
      const page = await this.resolve(id.slice(0, -'?examples'.length), importer);
      return page && `${page.id}.examples.ts`;
    },
    load(id) {
      const [, page, line] = MODULE.exec(id) ?? [];
      if (!page) return null;
      const blocks = blocksOf(readFileSync(page, 'utf8').replaceAll('\r', ''));
      if (line !== 'examples') return moduleOf(blocks.find((block) => block.line === Number(line))!);
      const entries = blocks.map(
        (block) =>
          `${JSON.stringify(block.title)}: () => import(${JSON.stringify(`${page}.${block.line}.ts`)})`,
      );
      return `export default { ${entries.join()} };`;
    },
  };
}
