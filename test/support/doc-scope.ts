import { encode } from 'wgcv';
import { context } from './context.ts';
import { picture, upload } from './host.ts';
import { IN_BROWSER } from './platform.ts';

// What the examples in the docs may use without declaring it.

export const gpu = context;

export const photo = upload(
  picture([
    [
      [10, 20, 30, 255],
      [200, 100, 50, 255],
      [0, 250, 0, 255],
    ],
    [
      [40, 40, 40, 128],
      [255, 255, 255, 255],
      [90, 60, 30, 255],
    ],
  ]),
);

export const device = context.device;

/** `photo` as a PNG. */
export const file: any = IN_BROWSER && (await encode(photo));

export const canvas: any = IN_BROWSER && document.createElement('canvas');

export const logo = upload(picture([[[255, 255, 255, 255]]]));
