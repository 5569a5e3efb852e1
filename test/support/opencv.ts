import { requireInNode } from './platform.ts';

async function loadInBrowser(): Promise<unknown> {
  const script = Object.assign(document.createElement('script'), { src: '/opencv.js', charset: 'utf-8' });
  await new Promise((resolve, reject) => {
    script.addEventListener('load', resolve);
    script.addEventListener('error', () => reject(new Error('opencv.js did not load')));
    document.head.append(script);
  });
  return Reflect.get(globalThis, 'cv');
}

/** OpenCV 5.0, the oracle. Delete every Mat, and do not count on `Mat.clone()` to copy pixels. */
export const cv: any = await (typeof document === 'undefined'
  ? requireInNode('@techstark/opencv-js')
  : loadInBrowser());
