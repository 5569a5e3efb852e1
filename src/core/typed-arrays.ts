import { ALL_DEPTHS, DEPTH_INFO, type Depth } from './format.ts';

export interface ArraysByDepth {
  u8: Uint8Array | Uint8ClampedArray;
  i8: Int8Array;
  u16: Uint16Array;
  i16: Int16Array;
  i32: Int32Array;
  f32: Float32Array;
  f64: Float64Array;
}

/** The depth that a typed array holds. */
export type DepthOf<Data> = { [D in Depth]: Data extends ArraysByDepth[D] ? D : never }[Depth];

/** By its tag, since an array from another realm fails `instanceof`. */
export function depthOf(data: unknown): Depth | undefined {
  const tag = ArrayBuffer.isView(data) && (data as Uint8Array)[Symbol.toStringTag]?.replace('Clamped', '');
  return ALL_DEPTHS.find((depth) => DEPTH_INFO[depth].array.name === tag);
}
