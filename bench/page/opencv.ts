import type { Pixels } from './pixels.ts';
import { bestOf } from './timing.ts';

/** opencv.js, whose own types do not cover what it exports. */
export type OpenCv = any;
export type Mat = any;

const VIEWS = ['data', 'data8S', 'data16U', 'data16S', 'data32S', 'data32F', 'data64F'];

let loading: Promise<OpenCv> | undefined;

function loadOpenCv(): Promise<OpenCv> {
  return (loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement('script'), { src: '/opencv.js' });
    script.addEventListener('load', () => resolve(Reflect.get(globalThis, 'cv')));
    script.addEventListener('error', () => reject(new Error('opencv.js did not load')));
    document.head.append(script);
  }));
}

/** Gets the result's Mat, then one for each input. `own` marks an object to be deleted afterwards. */
export type PeerCall = (peer: { cv: OpenCv; own: <T>(object: T) => T }, dst: Mat, ...inputs: Mat[]) => void;

/** Runs an opencv.js call on u8 or f32 inputs, and gives its best time and its result. */
export async function runOpenCv(
  call: PeerCall,
  inputs: Pixels[],
): Promise<{ ms: number; values: ArrayLike<number> }> {
  const cv = await loadOpenCv();
  const owned: Mat[] = [];
  const own = <T>(object: T): T => (owned.push(object), object);
  try {
    const dst = own(new cv.Mat());
    const mats = inputs.map(({ data, width, height, channels }) => {
      const mat = own(
        new cv.Mat(height, width, cv[`CV_${data instanceof Float32Array ? '32F' : '8U'}C${channels}`]),
      );
      mat[VIEWS[mat.depth()]].set(data);
      return mat;
    });
    const ms = await bestOf(3, () => call({ cv, own }, dst, ...mats));
    return { ms, values: dst[VIEWS[dst.depth()]].slice() };
  } catch (error) {
    throw typeof error === 'number' ? new Error(`opencv.js: ${cv.exceptionFromPtr(error).msg}`) : error;
  } finally {
    for (const object of owned) object.delete();
  }
}
