/** Copies `rows` rows of `rowBytes` between two layouts. */
export function copyRows(
  from: Uint8Array,
  fromStride: number,
  to: Uint8Array,
  toStride: number,
  rowBytes: number,
  rows: number,
): void {
  if (fromStride === rowBytes && toStride === rowBytes) return to.set(from.subarray(0, rows * rowBytes));
  for (let row = 0; row < rows; row++) {
    to.set(from.subarray(row * fromStride, row * fromStride + rowBytes), row * toStride);
  }
}

export function bytesIn({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
