import inherit from '../../../shaders/healing/match-inherit.wgsl';
import search from '../../../shaders/healing/match-search.wgsl';
import finish from '../../../shaders/healing/match-store.wgsl';
import vote from '../../../shaders/healing/match-vote.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { areaOf, type Rect } from '../../core/rect.ts';
import { i32, u32, type Kernel, type Scratch } from '../../core/step.ts';
import { atLevel, type Atlas } from './atlas.ts';
import { stretched } from './membrane.ts';

// From coarse to fine, two things take turns. Each patch that touches the hole searches for the known patch most
// like it (PatchMatch, by Barnes and others), and each pixel of the hole becomes what the matches of the patches over
// it say (Wexler and others).

/** Turns by levels below the coarsest. Coarse levels settle what goes where, and are cheap; the rest only refine. */
const TURNS = [10, 6, 4, 3];
const FINE_TURNS = 2;
/** In each turn. A good match spreads by jumps that halve from one round to the next. */
const SEARCH_ROUNDS = 3;
/** A round compares about 8 patches of 49 pixels. */
const SEARCH_COST = 400;

export interface Search {
  readonly name: string;
  /** The longest offset along each axis, in pixels of the image. */
  readonly reach: number;
  readonly seed: number;
}

const perPixel = (bytes: number): Scratch => ({ bytes: (tile: Rect): number => bytes * areaOf(tile) });

function kernelsAt(atlas: Atlas, level: number, { reach, seed }: Search): Kernel[] {
  const below = atlas.coarsest - level;
  const scratch = { matches: 'vec2u', estimate: 'vec4f' };
  const kernel = (own: Kernel): Kernel =>
    atLevel(atlas, level, { run: 1, workgroup: [8, 8], scratch, cost: 49, ...own });
  const kernels = [kernel({ wgsl: inherit, constants: { IS_COARSEST: below === 0 } })];
  for (let turn = 0; turn < (TURNS[below] ?? FINE_TURNS); turn++) {
    // The coarsest level has no matches to vote yet, and starts from a membrane.
    if (below > 0 || turn > 0) kernels.push(kernel({ wgsl: vote }));
    kernels.push(
      kernel({
        wgsl: search,
        scratch: { ...scratch, next: 'vec2u' },
        uniforms: { reach: i32(reach >> level), seed: u32(seed), turn: u32(turn), below: i32(below) },
        constants: { ROUNDS: SEARCH_ROUNDS },
        repeat: { rounds: SEARCH_ROUNDS, swap: ['matches', 'next'] },
        cost: SEARCH_COST,
      }),
    );
  }
  return [...kernels, { wgsl: finish, run: 1, scratch: { matches: 'vec2u' } }];
}

/** For each pixel of the atlas's finest level, its patch's match; see shaders/healing/match.wgsl. */
export function matchesOf(atlas: Atlas, pyramid: readonly GpuImage[], options: Search): GpuImage {
  const { name } = options;
  let before = stretched(name, atlas, atlas.coarsest, pyramid[atlas.coarsest]);
  for (let level = atlas.coarsest; level >= atlas.finest; level--) {
    before = recipe(
      pyramid[level],
      {
        kind: 'kernels',
        tiling: 'none',
        name,
        inputs: { known: { image: pyramid[level], region: 'all' }, before: { image: before, region: 'all' } },
        scratch: { matches: perPixel(8), next: perPixel(8), estimate: perPixel(16) },
        kernels: kernelsAt(atlas, level, options),
      },
      { depth: 'i32', channels: 2 },
    );
  }
  return before;
}
