// node examples.js URL, where URL is that of the `webgpu` package. Runs every op's example.
import { createContext, fromArray, GpuImage, read, threshold } from 'wgcv';
import { ops } from 'wgcv/registry';

const { create } = await import(process.argv[2]);
const context = await createContext({ gpu: create([]) });

function imageFor({ depths, channels: counts }) {
  const channels = counts.at(-1);
  const values = (depths.includes('u8') ? Uint8Array : Float32Array).from(
    { length: 40 * 30 * channels },
    (_, index) => (index * 37) % 251,
  );
  return fromArray(context, values, { width: 40, height: 30, channels });
}

let ran = 0;
for (const op of Object.values(ops)) {
  const result = await op.call(...op.example(imageFor(op)));
  await read([result, ...Object.values(Object(result))].filter((each) => each instanceof GpuImage));
  ran++;
}

const createModule = context.device.createShaderModule.bind(context.device);
context.device.createShaderModule = ({ code }) =>
  createModule({ code: code.replace('order.greater', 'mistake') });
const floats = fromArray(context, new Float32Array(1), { width: 1, height: 1 });
const { message } = await read(threshold(floats, { thresh: 1 })).catch((error) => error);
context.dispose();
console.log(JSON.stringify({ ran, listed: Object.keys(ops).length, message }));
