import { WgcvError } from '../core/errors.ts';
import { roundUp } from '../core/format.ts';
import { LIST_HEADER_WORDS } from '../core/list.ts';
import { shift, type Rect } from '../core/rect.ts';
import type { Repeat, Scratch } from '../core/step.ts';
import type { Program } from '../wgsl/program.ts';
import { viewOf, type BoundView, type Command, type Dispatch } from './commands.ts';
import { addDispatches, fitsOneDispatch, type Operands } from './dispatches.ts';
import type { Pass } from './fuse.ts';
import { anchorOf } from './program.ts';
import type { Memory, Request, Surface } from './surface.ts';
import { halve, tooLarge } from './tiles.ts';

const MAX_COMMANDS = 2 ** 18;

export interface DeviceLimits {
  /** What one buffer must fit. */
  readonly bindingBytes: number;
  /** Storage buffers in one kernel. */
  readonly maxBindings: number;
  readonly maxGroups: number;
}

/** A step's scratch buffers, by name. */
export type Scratches = Record<string, Memory>;

export function scratchOf({ members }: Pass): Readonly<Record<string, Scratch>> | undefined {
  const { step } = members[0].node;
  return step.kind === 'kernels' ? step.scratch : undefined;
}

/** A pass's work on one tile. */
export interface TileWork {
  readonly pass: Pass;
  readonly programs: readonly Program[];
  /** One for each of the pass's values, which holds the tile in one band. */
  readonly outputs: readonly Surface[];
  readonly inputs: readonly BoundView[];
  /** The scratch that lasts across tiles. */
  readonly carried: Scratches;
}

/** Writes down the commands that run a pass on a tile, and the memory that they ask for. */
export class Recorder {
  readonly commands: Command[] = [];
  requestCount = 0;
  readonly #limits: DeviceLimits;

  constructor(limits: DeviceLimits) {
    this.#limits = limits;
  }

  request(bytes: number, kept = false): Request {
    return { kind: 'request', bytes, index: this.requestCount++, kept };
  }

  add(commands: readonly Command[]): void {
    for (const command of commands) this.commands.push(command);
  }

  /** The scratch that lasts across a pass's tiles. A list, which is its step's result, is bound as such scratch. */
  carry(pass: Pass, domain: Rect, outputs: readonly Surface[]): Scratches {
    const { step } = pass.node;
    const carried = this.#scratch(pass, domain, true, {});
    if (step.kind === 'kernels' && step.list)
      carried.list = this.#cleared(outputs[0].bands[0], 4 * LIST_HEADER_WORDS);
    return carried;
  }

  /** Runs the programs on `rect`, which is halved until no dispatch is too long. The halves share their inputs. */
  run(work: TileWork, rect: Rect): void {
    const { pass, programs, inputs, carried } = work;
    const { maxGroups } = this.#limits;
    const { x, y } = anchorOf(pass);
    const tile = shift(rect, x, y);
    for (const program of programs) {
      const halves = fitsOneDispatch(program, tile, maxGroups) ? undefined : halve(rect, pass.tiling);
      if (halves) return halves.forEach((half) => this.run(work, half));
    }

    // One tile's scratch takes the place of the last one's.
    const scratch = this.#scratch(pass, tile, false, carried);
    for (const program of programs) {
      const outputs = program.outputs.map(({ format }, index) =>
        viewOf(work.outputs[index], format, rect.y, -x, -y),
      );
      const { repeat } = program.parts[0].code;
      const operands = { outputs, scratch, inputs };
      if (repeat) this.#repeat(program, tile, operands, repeat);
      else addDispatches(this.commands, program, tile, operands, maxGroups);
    }
    if (this.commands.length > MAX_COMMANDS) {
      throw new WgcvError('limit', `a job can be ${MAX_COMMANDS} dispatches; use keep to cut it short`);
    }
  }

  /** Every round is recorded. Those after a kernel has settled end at once; see lib/repeat.wgsl. */
  #repeat(
    program: Program,
    tile: Rect,
    operands: Operands & { readonly scratch: Scratches },
    { rounds, swap, untilSettled }: Repeat,
  ): void {
    const { scratch } = operands;
    const trade = (a: string, b: string): void => {
      [scratch[a], scratch[b]] = [scratch[b], scratch[a]];
    };
    const flagBytes = 4 * (rounds + 1);
    for (const name of untilSettled ? ['this_round', 'next_round'] : [])
      scratch[name] = this.#cleared(this.request(flagBytes), flagBytes);
    for (let round = 0; round < rounds; round++) {
      const dispatches: Dispatch[] = [];
      addDispatches(dispatches, program, tile, operands, this.#limits.maxGroups);
      this.add(dispatches.map((dispatch) => ({ ...dispatch, round })));
      if (swap) trade(...swap);
      if (untilSettled) trade('this_round', 'next_round');
    }
  }

  /** Adds to `taken` either the scratch that is zeroed once, or that of one tile. */
  #scratch(pass: Pass, tile: Rect, lasting: boolean, taken: Scratches): Scratches {
    const all = scratchOf(pass);
    for (const name in all) {
      const { bytes: bytesFor, zeroed } = all[name];
      if ((zeroed === 'once') !== lasting) continue;
      const bytes = roundUp(bytesFor(tile), 16);
      if (bytes > this.#limits.bindingBytes) throw tooLarge(pass, bytes, this.#limits.bindingBytes);
      taken[name] = zeroed ? this.#cleared(this.request(bytes), bytes) : this.request(bytes);
    }
    return taken;
  }

  #cleared(memory: Memory, bytes: number): Memory {
    this.commands.push({ kind: 'clear', memory, bytes });
    return memory;
  }
}
