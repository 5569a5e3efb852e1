import { createContext, draw, encode, load, read } from 'wgcv';

try {
  const context = await createContext();
  const picture = await load(context, new ImageData(Uint8ClampedArray.of(130, 101, 73, 1), 1));
  const drawn = await draw(picture, new OffscreenCanvas(1, 1));
  postMessage({ drawn, bytes: [...(await read(await load(context, await encode(picture))))] });
} catch (error) {
  postMessage(String(error));
}
