import { checkOptions, checkParam } from '../core/check.ts';
import { mustBe, naming } from '../core/errors.ts';
import {
  ALL_CHANNELS,
  ALL_DEPTHS,
  DEPTH_INFO,
  type Channels,
  type ColorSpace,
  type Depth,
} from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { checkSize } from '../core/limits.ts';
import type { Context } from '../gpu/context.ts';
import { bytesIn } from './rows.ts';
import { createSource } from './source.ts';
import { upload } from './upload.ts';

interface ArraysByDepth {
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

export interface ArrayOptions<C extends Channels> {
  readonly width: number;
  readonly height: number;
  /** Default 1. */
  readonly channels?: C;
  /** More than 1 for a volume. */
  readonly slices?: number;
  /** Makes four channels a picture, with straight alpha. */
  readonly alpha?: boolean;
  readonly colorSpace?: ColorSpace;
}

export const SHAPE_PARAMS = {
  width: { type: 'i32', min: 1 },
  height: { type: 'i32', min: 1 },
  channels: { type: 'enum', values: ALL_CHANNELS, default: 1 },
  slices: { type: 'i32', min: 1, default: 1 },
  alpha: { type: 'bool', default: false },
  colorSpace: { type: 'enum', values: ['srgb', 'display-p3'], default: 'srgb' },
} as const;

/** By its tag, since an array from another realm fails `instanceof`. */
export function depthOf(data: unknown): Depth | undefined {
  const tag = ArrayBuffer.isView(data) && (data as Uint8Array)[Symbol.toStringTag]?.replace('Clamped', '');
  return ALL_DEPTHS.find((depth) => DEPTH_INFO[depth].array.name === tag);
}

/** Uploads tightly packed rows of interleaved channels. The caller may reuse `data` at once. */
export function fromArray<Data extends ArraysByDepth[Depth], C extends Channels = 1>(
  context: Context,
  data: Data,
  options: ArrayOptions<C>,
): GpuImage<DepthOf<Data>, C> {
  return naming('fromArray', () => {
    checkParam({ type: 'context' }, context, 'context');
    const depth = depthOf(data);
    if (!depth) throw mustBe('data', 'a Uint8, Int8, Uint16, Int16, Int32, Float32 or Float64 array', data);
    const shape = { ...checkOptions(SHAPE_PARAMS, options), depth };
    const { width, height, slices, channels, alpha } = shape;
    if (alpha && channels !== 4) throw mustBe('channels', '4 with alpha', channels);
    checkSize(shape);
    const length = width * height * slices * channels;
    if (data.length !== length)
      throw mustBe('data', `${length} values for ${width} × ${height} × ${slices * channels}`, data);
    return createSource(context, shape, (surface, outcome) =>
      upload(context.engine, bytesIn(data), surface, outcome),
    );
  }) as GpuImage<DepthOf<Data>, C>;
}
