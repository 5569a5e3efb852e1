const browserName = () => (navigator.userAgent.includes('Firefox') ? 'firefox' : 'chromium');

/** Node runs Dawn, as Chromium does. Deno runs wgpu, as Firefox does. */
export const RUNTIME = 'Deno' in globalThis ? 'deno' : 'document' in globalThis ? browserName() : 'node';
export const IN_BROWSER = RUNTIME === 'chromium' || RUNTIME === 'firefox';
const IN_NODE = RUNTIME === 'node';

/** Node runs every variant, and the others, to save time, a sample. `WGCV_MATRIX=full|sample` overrides that. */
export const FULL_MATRIX: boolean = (import.meta.env.WGCV_MATRIX ?? (IN_NODE ? 'full' : 'sample')) === 'full';

/** Loads a package in Node, out of sight of the browser's bundler. */
export function requireInNode(name: string): any {
  return process.getBuiltinModule('node:module').createRequire(import.meta.url)(name);
}

function dawn(): GPU {
  const { create, globals } = requireInNode('webgpu');
  // Dawn crashes if its instance is collected, and vitest may drop a module between files.
  const scope = Object.assign(globalThis, globals);
  return (scope.dawnInstance ??= create([]));
}

export const gpu: GPU = IN_NODE ? dawn() : navigator.gpu;

// On a real GPU, headless Chromium answers the first request with null while its GPU process starts.
if (RUNTIME === 'chromium') await gpu.requestAdapter();
