import { messageOf, mustBe, WgcvError } from '../core/errors.ts';
import { shaderFromText, type Shader } from '../core/shader.ts';
import type { Context } from '../core/context.ts';

/** WGSL text, its address, or text with the file name to report errors against. */
export type KernelSource = string | URL | { readonly file: string; readonly code: string };

/** Any WGSL has a brace, a semicolon or a second line, and an address has none but in `data:`. */
const ADDRESS = /^data:|^(?!\s*(?:#include|\/[/*]\s))[^{;\n]+$/;

let downloads: WeakMap<Context, Map<string, string>> | undefined;

async function download(context: Context, url: string, signal?: AbortSignal): Promise<Shader> {
  downloads ??= new WeakMap();
  const texts = downloads.get(context) ?? new Map<string, string>();
  downloads.set(context, texts);
  const file = url.startsWith('data:') ? url.slice(0, 32) : url;
  try {
    if (!texts.has(url)) {
      const response = await fetch(url, { signal });
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      // Many servers answer a wrong path with their front page.
      if (response.headers.get('content-type')?.includes('html')) throw new Error('it is an HTML page');
      texts.set(url, await response.text());
    }
  } catch (cause) {
    signal?.throwIfAborted();
    throw new WgcvError('decode', `could not load the source ${file} (${messageOf(cause)})`, { cause });
  }
  return shaderFromText(file, texts.get(url)!);
}

/** The files of a kernel, without comments. A context fetches each address once. */
export function loadSources(context: Context, given: unknown, signal?: AbortSignal): Promise<Shader[]> {
  const list = [given].flat() as KernelSource[];
  const files = list.map(async (source, index) => {
    if (source instanceof URL) return download(context, source.href, signal);
    if (typeof source === 'string') {
      if (ADDRESS.test(source)) return download(context, source, signal);
      return shaderFromText(list.length > 1 ? `source[${index}]` : 'source', source);
    }
    if (typeof source?.file === 'string' && typeof source.code === 'string') {
      return shaderFromText(source.file, source.code);
    }
    throw mustBe('source', 'WGSL text, a URL, { file, code } or a list of them', source);
  });
  return Promise.all(files);
}
