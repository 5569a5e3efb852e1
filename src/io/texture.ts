import { checkOptions, checkParam } from '../core/check.ts';
import { mustBe, naming } from '../core/errors.ts';
import { pixelBytes, type ColorSpace } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import type { Context } from '../core/context.ts';
import { engineOf } from '../gpu/engine.ts';
import { Job } from '../gpu/job.ts';
import { bufferOf, type Block } from '../gpu/pool.ts';
import {
  TEXTURE_BINDING,
  TEXTURE_COPY_DST,
  TEXTURE_COPY_SRC,
  TEXTURE_ROW_ALIGNMENT as rowAlignment,
} from '../gpu/usage.ts';
import { bandRect, type Surface } from '../plan/surface.ts';
import { checkKind, deliver, lacksUsage, submitAlone } from './foreign.ts';
import { SHAPE_PARAMS } from './from-array.ts';
import { replace } from '../run/keep.ts';
import { createSource } from '../run/source.ts';
import { asTexels, defaultFormat, recoded, texelsOf } from './texture-formats.ts';

export interface TexturePart {
  /** Default 0. */
  readonly mipLevel?: number;
  /** Of an array or a 3D texture. Default 0. */
  readonly layer?: number;
}

export interface FromTextureOptions extends TexturePart {
  /** Whether the fourth channel is straight alpha. By default it is in the 8-bit unorm formats. */
  readonly alpha?: boolean;
  readonly colorSpace?: ColorSpace;
}

export interface ToTextureOptions extends TexturePart {
  /** Receives the pixels in place of a new texture. */
  readonly into?: GPUTexture;
  /** Of a new texture. By default the one that has the image's depth and channels. */
  readonly format?: GPUTextureFormat;
  /** Flags for a new texture, beside TEXTURE_BINDING, COPY_SRC and COPY_DST. */
  readonly usage?: number;
}

type Part = Required<TexturePart>;

const PART_PARAMS = { mipLevel: { type: 'u32', default: 0 }, layer: { type: 'u32', default: 0 } } as const;

/** The size of a part of a texture. Throws if it cannot be copied. */
function sizeOf(
  texture: GPUTexture,
  name: string,
  { mipLevel, layer }: Part,
  copy: 'COPY_SRC' | 'COPY_DST',
): [number, number] {
  checkKind(texture, name, 'GPUTexture');
  const { sampleCount, mipLevelCount, depthOrArrayLayers, dimension, usage } = texture;
  if (sampleCount > 1)
    throw mustBe(`${name}.sampleCount`, '1 (use its resolve target)', sampleCount, 'unsupported');
  if (!(usage & (copy === 'COPY_SRC' ? TEXTURE_COPY_SRC : TEXTURE_COPY_DST))) throw lacksUsage(name, copy);
  const shrunk = (side: number): number => Math.max(1, side >> mipLevel);
  const layers = dimension === '3d' ? shrunk(depthOrArrayLayers) : depthOrArrayLayers;
  checkParam({ type: 'u32', max: mipLevelCount - 1 }, mipLevel, 'mipLevel');
  checkParam({ type: 'u32', max: layers - 1 }, layer, 'layer');
  return [shrunk(texture.width), shrunk(texture.height)];
}

/** For each band, the arguments of a copy between it and the texture. */
function copiesOf(
  surface: Surface<Block>,
  texture: GPUTexture,
  { mipLevel, layer }: Part,
): [GPUTexelCopyBufferInfo, GPUTexelCopyTextureInfo, number[]][] {
  return surface.bands.map((band, index) => {
    const { y, width, height } = bandRect(surface, index);
    const rows = { buffer: bufferOf(band), bytesPerRow: surface.stride };
    return [rows, { texture, mipLevel, origin: [0, y, layer] }, [width, height]];
  });
}

/** A snapshot of a texture of the context's device, as the commands submitted so far leave it. */
export function fromTexture(context: Context, texture: GPUTexture, options?: FromTextureOptions): GpuImage {
  return naming('fromTexture', () => {
    checkParam({ type: 'context' }, context, 'context');
    const params = {
      ...PART_PARAMS,
      alpha: { type: 'bool', optional: true },
      colorSpace: SHAPE_PARAMS.colorSpace,
    } as const;
    const given = checkOptions(params, options);
    const [width, height] = sizeOf(texture, 'texture', given, 'COPY_SRC');
    const { channels, depth, stored, decode, alpha: usual } = texelsOf(texture.format);
    const { alpha = usual, colorSpace } = given;
    if (alpha && channels !== 4)
      throw mustBe('the format', 'one of four channels with alpha', texture.format);

    const snapshot = createSource(
      context,
      { width, height, slices: 1, channels, depth: stored, alpha, colorSpace },
      (surface, outcome) =>
        submitAlone(engineOf(context), outcome, 'fromTexture', () => {
          const encoder = engineOf(context).batch.encoder(outcome);
          for (const [to, from, size] of copiesOf(surface, texture, given))
            encoder.copyTextureToBuffer(from, to, size);
        }),
      { rowAlignment },
    );
    return decode ? replace(snapshot, recoded(snapshot, decode, depth)) : snapshot;
  });
}

/** Writes an image into a texture. Resolves once that is submitted, so the caller's next submit sees it. */
export async function toTexture(image: GpuImage, options?: ToTextureOptions): Promise<GPUTexture> {
  return naming('toTexture', () => {
    checkParam({ type: 'image' }, image, 'image');
    const any = { type: 'custom', optional: true } as const;
    const given = checkOptions(
      { ...PART_PARAMS, into: any, format: any, usage: { type: 'u32', default: 0 } },
      options,
    );
    const { into, format = into?.format ?? defaultFormat(image) } = given as ToTextureOptions;
    const { width, height, context } = image;
    if (into === undefined) {
      const largest = context.info.limits.maxTextureDimension2D;
      if (Math.max(width, height) > largest)
        throw mustBe('image', `at most ${largest} pixels a side`, image, 'limit');
      if (given.mipLevel || given.layer) throw mustBe('into', 'given with mipLevel or layer', into);
    } else {
      const size = sizeOf(into, 'into', given, 'COPY_DST');
      if (size[0] !== width || size[1] !== height)
        throw mustBe('image', `${size.join(' × ')}, as into is`, image);
      if (format !== into.format) throw mustBe('format', `left out, or into's '${into.format}'`, format);
    }
    const { depth, channels } = texelsOf(format);
    if (image.depth !== depth || image.channels !== channels) {
      throw mustBe('image', `${depth} × ${channels} for ${format} (see convertTo and cvtColor)`, image);
    }

    const texels = asTexels(image, format);
    const job = new Job(engineOf(context), [texels], { borrow: true, rowAlignment, writesForeign: !!into });
    const usage = TEXTURE_BINDING | TEXTURE_COPY_SRC | TEXTURE_COPY_DST | given.usage;
    const create = (device: GPUDevice): GPUTexture =>
      device.createTexture({ size: [width, height], format, usage });
    return job.engine.queue.submit(job, (results) =>
      deliver(job, into, width * height * pixelBytes(texels), create, (texture) =>
        submitAlone(job.engine, job.outcome, 'toTexture', () => {
          const encoder = job.engine.batch.encoder(job.outcome);
          for (const copy of copiesOf(results[0], texture, given)) encoder.copyBufferToTexture(...copy);
        }),
      ),
    );
  });
}
