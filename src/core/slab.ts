const SLAB_FLOATS = 2 ** 12;

let slab: Float32Array<ArrayBuffer>;
let used = SLAB_FLOATS;

/** Zeroed vec4s, cut from a shared buffer because a buffer of their own takes microseconds to make. */
export function newVectors(count: number): Float32Array<ArrayBuffer> {
  const length = count * 4;
  used += length;
  if (used > SLAB_FLOATS) slab = new Float32Array(Math.max((used = length), SLAB_FLOATS));
  return slab.subarray(used - length, used);
}
