/** Node compiles shaders far faster than SwiftShader, so it runs every variant and Chromium a sample. */
export const FULL_MATRIX: boolean = typeof document === 'undefined';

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

export const gpu: GPU = FULL_MATRIX ? dawn() : navigator.gpu;

// On a real GPU, headless Chromium answers the first request with null while its GPU process starts.
if (!FULL_MATRIX) await gpu.requestAdapter();
