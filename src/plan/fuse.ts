import { pixelsToFill } from '../core/format.ts';
import type { Kernel } from '../core/step.ts';
import type { Node } from './graph.ts';

/** Longer kernels take too long to compile. */
const MAX_FUSED_STEPS = 32;
export const DEFAULT_RUN = 4;

/** The code that computes a node's pixels: its map, or its last kernel. */
export function finalCode({ step }: Node): Kernel {
  return step!.kind === 'map' ? step! : step!.kernels.at(-1)!;
}

function bindingsOf(node: Node): number {
  const { data = {}, scratch = {} } = finalCode(node);
  return node.edges.length + Object.keys(data).length + Object.keys(scratch).length;
}

/** The pass that could compute `node` in registers: one whose maps are its only readers, all at one offset. */
function passToJoin(node: Node): Node | undefined {
  const { kind } = node.step!;
  if (node.kept || (kind !== 'map' && kind !== 'window')) return undefined;
  const [first] = node.readers;
  const { pass } = first.reader;
  const aligned = node.readers.every(
    ({ reader, input, x, y }) =>
      reader.pass === pass &&
      reader.step!.kind === 'map' &&
      !input.region &&
      reader.x + x === first.reader.x + first.x &&
      reader.y + y === first.reader.y + first.y,
  );
  if (!aligned || pass.members.length >= MAX_FUSED_STEPS) return undefined;
  if (kind === 'map') return pass;
  const fillsWords = (finalCode(node).run ?? DEFAULT_RUN) >= pixelsToFill(4, pass.image);
  return fillsWords && pass.members[0].step!.kind === 'map' ? pass : undefined;
}

/** Groups nodes into passes, and returns those in order. A pass's one window, if any, is its first member. */
export function fuse(nodes: readonly Node[], maxBindings: number): Node[] {
  const passes: Node[] = [];
  for (let index = nodes.length - 1; index >= 0; index--) {
    const node = nodes[index];
    if (!node.step) continue;
    const own = bindingsOf(node);
    const pass = passToJoin(node);
    const joined = pass ? pass.bindings + own - node.readers.length : Infinity;
    if (pass && joined <= maxBindings) {
      const [{ reader, x, y }] = node.readers;
      node.pass = pass;
      node.x = reader.x + x;
      node.y = reader.y + y;
      pass.members.splice(pass.members[0].step!.kind === 'map' ? 0 : 1, 0, node);
      pass.bindings = joined;
    } else {
      node.members.push(node);
      node.bindings = own + 1;
      passes.push(node);
    }
  }
  for (const pass of passes) {
    for (const member of pass.members) {
      for (const edge of member.edges) if (edge.from.pass !== pass) pass.reads.push(edge);
    }
  }
  return passes.toReversed();
}
