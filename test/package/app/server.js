// Imports both entries, and prints every trace that this leaves.
const WATCHED = `window self document navigator location Worker Image ImageData ImageBitmap createImageBitmap
  OffscreenCanvas HTMLCanvasElement VideoFrame DOMMatrix GPUBuffer GPUBufferUsage GPUDevice GPUMapMode GPUShaderStage
  GPUTextureUsage fetch Blob setTimeout setInterval setImmediate queueMicrotask requestAnimationFrame
  MessageChannel FinalizationRegistry`;

const touched = [];
for (const name of WATCHED.split(/\s+/)) {
  const value = globalThis[name];
  const get = () => {
    touched.push(name);
    return value;
  };
  Object.defineProperty(globalThis, name, { get, configurable: true });
}

const before = new Set(Reflect.ownKeys(globalThis));
const { gaussianBlur } = await import('wgcv');
const { ops } = await import('wgcv/registry');
const added = Reflect.ownKeys(globalThis).filter((key) => !before.has(key));
console.log(
  JSON.stringify({ touched, added: added.map(String), listed: ops.gaussianBlur.call === gaussianBlur }),
);
