// node dawn.js URL, where URL is that of the `webgpu` package. Its globals are not installed.
import { createContext, load, read } from 'wgcv';
import { edit, photo } from './photo.js';

const { create } = await import(process.argv[2]);
const context = await createContext({ gpu: create([]) });
const pixels = [...(await read(edit(await load(context, photo()))))];
context.dispose();
console.log(
  JSON.stringify({ pixels, globals: Object.keys(globalThis).filter((name) => name.startsWith('GPU')) }),
);
