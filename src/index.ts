export type { Border } from './core/border.ts';
export type { Filter, Op, OpInfo, OptionsOf } from './core/define-op.ts';
export { WgcvError, type ErrorCode } from './core/errors.ts';
export type { Channels, ColorSpace, Depth, DepthArrays } from './core/format.ts';
export { GpuImage } from './core/image.ts';
export type { Options, Param, Params } from './core/params.ts';
export type { Point, Rect } from './core/rect.ts';
export { isSupported } from './gpu/adapter.ts';
export {
  createContext,
  type Context,
  type ContextInfo,
  type ContextOptions,
  type Stats,
} from './gpu/context.ts';
export { fromBuffer, toBuffer, type FromBufferOptions, type ToBufferOptions } from './io/buffer.ts';
export { cache } from './io/cache.ts';
export type { DisplayOptions } from './io/display.ts';
export { draw, type Canvas } from './io/draw.ts';
export { encode, type EncodeOptions } from './io/encode.ts';
export { fromArray, type ArrayOptions } from './io/from-array.ts';
export { explain, warmUp, type Pass } from './io/inspect.ts';
export { keep } from './io/keep.ts';
export { load, type LoadOptions, type LoadSource, type Pixels } from './io/load.ts';
export { profile, type TimedPass } from './io/profile.ts';
export { read, type ProgressOptions, type ReadOptions } from './io/read.ts';
export { fromTexture, toTexture, type FromTextureOptions, type ToTextureOptions } from './io/texture.ts';
export { toImageData, type ImageDataOptions } from './io/to-image-data.ts';
export { defineOp, type OpDefinition } from './kernel/define-op.ts';
export type { KernelArg, KernelOutput } from './kernel/args.ts';
export { runKernel, type KernelOptions, type KernelResult } from './kernel/run-kernel.ts';
export type { KernelSource } from './kernel/sources.ts';
export * from './ops/index.ts';
