import { draw, load, warpAffine, type Context } from 'wgcv';

declare const context: Context;
const photo = await load(context, new Image());
await draw(warpAffine(photo, { matrix: new DOMMatrix() }), document.createElement('canvas'));
// @ts-expect-error Not a canvas.
await draw(photo, document.createElement('img'));
