import { curves, fromArray, read, type Context } from 'wgcv';
import { WHITE, type CurvePoint } from '../model/curve-points.ts';

/** Each curve's output at every level, found by applying it to a ramp. Floats keep the line smooth. */
export async function traceCurves(context: Context, all: CurvePoint[][]): Promise<Float32Array[]> {
  const levels = Float32Array.from({ length: WHITE + 1 }, (_, level) => level / WHITE);
  const ramp = fromArray(context, levels, { width: levels.length, height: 1 });
  try {
    return await read(all.map((rgb) => curves(ramp, { rgb })));
  } finally {
    ramp.dispose();
  }
}
