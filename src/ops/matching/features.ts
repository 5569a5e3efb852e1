import describe from '../../../shaders/matching/describe.wgsl';
import descriptorBytes from '../../../shaders/matching/descriptor-bytes.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { listInput, listRecipe, type List } from '../../core/list.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Point } from '../../core/rect.ts';
import { readLists, type ListContents } from '../../run/read-list.ts';
import { strongestCorners, type CornerOptions } from './corners.ts';
import { DESCRIPTOR_BITS, PATTERN_RADIUS, samplingPattern } from './pattern.ts';
import { levelsOf, pyramidOf, type Level, type PyramidOptions } from './pyramid.ts';

/** The pattern, a pixel to interpolate with, and the blur. */
export const WINDOW_REACH: number = PATTERN_RADIUS + 4;
/** The diameter of the disc that gives a keypoint its angle. */
const PATCH_SIZE = 31;
/** Position, response, and two for the heading. */
const KEYPOINT_WORDS = 4;
const DESCRIPTOR_WORDS = DESCRIPTOR_BITS / 32;
const FEATURE_WORDS = KEYPOINT_WORDS + DESCRIPTOR_WORDS;

export interface Keypoint extends Point {
  /** The diameter of its neighbourhood, in pixels. */
  readonly size: number;
  /** Degrees clockwise from the x axis, from 0 up to 360. */
  readonly angle: number;
  /** Harris's response. */
  readonly response: number;
  /** The level of the pyramid that it was found in. */
  readonly octave: number;
}

export interface Features {
  /** Strongest first. */
  readonly keypoints: Keypoint[];
  /** A row of 32 bytes for each keypoint, or undefined if there are none. It is a recipe, and holds no GPU memory. */
  readonly descriptors: GpuImage<'u8', 1> | undefined;
}

export type FeatureOptions = PyramidOptions & CornerOptions;

function featureList(grey: GpuImage, levels: readonly Level[], options: FeatureOptions): List {
  const pyramid = pyramidOf(grey, levels);
  const corners = strongestCorners(pyramid, options);
  return listRecipe(grey, {
    kind: 'kernels',
    tiling: 'anywhere',
    name: 'orbDescribe',
    list: { capacity: corners.capacity, itemWords: FEATURE_WORDS },
    inputs: {
      src: { image: pyramid.stack, region: (tile) => grow(tile, WINDOW_REACH, WINDOW_REACH) },
      corners: listInput(corners),
    },
    kernels: [
      {
        wgsl: describe,
        workgroup: [64, 1],
        threads: 64 * corners.capacity,
        constants: { REACH: WINDOW_REACH },
        data: { pairs: { vectors: samplingPattern() } },
        cost: 400,
      },
    ],
  });
}

function descriptorImage(like: GpuImage, words: Uint32Array<ArrayBuffer>): GpuImage<'u8', 1> {
  const step = {
    kind: 'map',
    name: 'descriptors',
    inputs: {},
    wgsl: descriptorBytes,
    data: { words },
  } as const;
  const size = { width: 4 * DESCRIPTOR_WORDS, height: words.length / DESCRIPTOR_WORDS };
  return recipe(like, step, size) as GpuImage<'u8', 1>;
}

function featuresIn({ count, words }: ListContents, grey: GpuImage, levels: readonly Level[]): Features {
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  const starts = Array.from({ length: count }, (_, index) => index * FEATURE_WORDS);
  starts.sort((a, b) => floats[b + 1] - floats[a + 1] || words[a] - words[b]);
  const bits = new Uint32Array(count * DESCRIPTOR_WORDS);
  const keypoints = starts.map((start, index): Keypoint => {
    for (let word = 0; word < DESCRIPTOR_WORDS; word++)
      bits[index * DESCRIPTOR_WORDS + word] = words[start + KEYPOINT_WORDS + word];
    const [column, row] = [words[start] % grey.width, Math.floor(words[start] / grey.width)];
    const octave = levels.findLastIndex(({ top }) => top <= row);
    const { top, width, height, scale } = levels[octave];
    return {
      x: ((column + 0.5) * grey.width) / width - 0.5,
      y: ((row - top + 0.5) * grey.height) / height - 0.5,
      size: PATCH_SIZE * scale,
      angle: ((Math.atan2(floats[start + 3], floats[start + 2]) * 180) / Math.PI + 360) % 360,
      response: floats[start + 1],
      octave,
    };
  });
  return { keypoints, descriptors: count > 0 ? descriptorImage(grey, bits) : undefined };
}

/** The ORB features of some u8 grey images, in one wait. */
export async function findFeatures(greys: readonly GpuImage[], options: FeatureOptions): Promise<Features[]> {
  const all = greys.map((grey) => ({ grey, levels: levelsOf(grey, options) }));
  const roomy = all.filter(({ levels }) => levels.length > 0);
  const lists = await readLists(roomy.map(({ grey, levels }) => featureList(grey, levels, options)));
  const none = { count: 0, words: new Uint32Array() };
  return all.map((each) => featuresIn(lists[roomy.indexOf(each)] ?? none, each.grey, each.levels));
}
