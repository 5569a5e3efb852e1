import { pixelsToFill } from '../core/format.ts';
import { boundsOf } from '../core/rect.ts';
import type { Kernel, Tiling } from '../core/step.ts';
import { isAllOf, isSmallPart, type Edge, type Graph, type Node, type Value } from './graph.ts';
import { bytesOf } from './surface.ts';

// The second phase: nodes are grouped into passes, each of which reads memory and writes memory once.

/** Longer kernels take too long to compile. */
const MAX_FUSED_STEPS = 32;
/** Kernels address bytes with an i32. */
const MAX_SPREAD_BYTES = 2 ** 31 - 1;
export const DEFAULT_RUN = 4;

/** A node in a pass, and where the pass's origin lies in the node's image. */
export interface Member {
  readonly node: Node;
  readonly x: number;
  readonly y: number;
}

/** An edge that enters a pass from memory. */
export interface Read {
  readonly edge: Edge;
  readonly member: Member;
  /** Undefined if the value is stored already. */
  readonly producer: Pass | undefined;
  /** More than 1 if the value is too large for one binding, and all its bands are bound at once. */
  readonly bands: number;
}

export interface Pass {
  /** Its place among the passes, each of which comes after those that it reads. */
  readonly index: number;
  /** In order. Only the first can be a step with kernels. */
  readonly members: readonly Member[];
  /** The last member's node, whose values the pass writes. */
  readonly node: Node;
  readonly tiling: Tiling;
  readonly reads: readonly Read[];
  /** The read whose memory the pass takes over and changes a part of. */
  readonly updates: Read | undefined;
}

export interface FuseOptions {
  readonly bindingBytes: number;
  /** Storage buffers in one kernel. */
  readonly maxBindings: number;
  readonly updatesInPlace: boolean;
}

/** A pass while members are still joining it. */
interface Group {
  readonly members: Member[];
  bindings: number;
  /** The edge to the value that it would update in place. Such a group takes no further member. */
  readonly patched: Edge | undefined;
  index: number;
}

/** The code that computes a node's pixels: its map, or its last kernel. */
export function finalCode({ step }: Node): Kernel {
  return step.kind === 'map' ? step : step.kernels.at(-1)!;
}

/** Whether any rectangle of the node's results can be computed alone. */
export function isLocal({ step }: Node): boolean {
  return step.kind === 'map' || (step.tiling === 'anywhere' && !coversInput(step));
}

/** Whether a step's tiles cover its first input, and not its result. */
export function coversInput(step: Node['step']): boolean {
  return step.kind === 'kernels' && (!!step.reduces || !!step.list);
}

function countOf(record: object | undefined): number {
  let count = 0;
  for (const _ in record) count++;
  return count;
}

/** The bindings that a node needs for what it reads, if each input takes one. */
function plainBindings(node: Node): number {
  const { data, scratch } = finalCode(node);
  return node.edges.length + countOf(data) + countOf(scratch);
}

/** How many bands of an input to bind at once: all of them if it is read from all over and they fit, else one. */
function bandsOf({ input, from, reader }: Edge, { bindingBytes, maxBindings }: FuseOptions): number {
  const { step } = reader;
  if ((input.region !== 'all' && !input.scattered) || (step.kind === 'kernels' && step.tiling === 'none'))
    return 1;
  const bounds = boundsOf(from.image);
  const bytes = bytesOf(from.image, bounds);
  // A result's rows may be padded for a texture.
  const bandRows = Math.floor(bindingBytes / (bytes / bounds.height + (from.kept ? 256 : 0)));
  const bands = from.stored?.bands.length ?? Math.ceil(bounds.height / bandRows);
  const spare = maxBindings - reader.values.length - plainBindings(reader);
  const sharers = reader.edges.filter((edge) => edge.input.region === 'all' || edge.input.scattered).length;
  return (bands - 1) * sharers <= spare && bytes <= MAX_SPREAD_BYTES ? bands : 1;
}

/** The edge to the base of a small patch, if the base is a temporary. */
function patchedEdge({ step, edges, image }: Node): Edge | undefined {
  if (step.kind !== 'map' || !step.patches || !isSmallPart(step.patches.rect, image)) return undefined;
  const edge = edges.find(({ name }) => name === step.patches!.input)!;
  return edge.from.node && !edge.from.kept && isAllOf(edge.from, image) ? edge : undefined;
}

/** Groups the nodes, from the results backwards. Gives each node's group and place in it. */
function group({ nodes }: Graph, options: FuseOptions): { groups: Group[]; groupOf: Group[] } {
  const groups: Group[] = [];
  const groupOf: Group[] = Array(nodes.length);
  const memberOf: Member[] = Array(nodes.length);

  /** A node can stay in registers if the maps of one group are its only readers, all at one offset. */
  const placeInGroup = (node: Node, readers: readonly Edge[]): Member | undefined => {
    if (!isLocal(node) || node.values.some(({ kept }) => kept)) return undefined;
    const [first] = readers;
    const target = groupOf[first.reader.index];
    const [x, y] = [memberOf[first.reader.index].x + first.x, memberOf[first.reader.index].y + first.y];
    const isAligned = ({ reader, input, x: across, y: down }: Edge): boolean =>
      groupOf[reader.index] === target &&
      reader.step.kind === 'map' &&
      !input.region &&
      memberOf[reader.index].x + across === x &&
      memberOf[reader.index].y + down === y;
    if (target.patched || target.members.length >= MAX_FUSED_STEPS || !readers.every(isAligned))
      return undefined;
    if (node.step.kind === 'map') return { node, x, y };
    const run = finalCode(node).run ?? DEFAULT_RUN;
    const fillsWords = target.members.at(-1)!.node.values.every(({ image }) => run >= pixelsToFill(4, image));
    return fillsWords && target.members[0].node.step.kind === 'map' ? { node, x, y } : undefined;
  };

  for (let index = nodes.length - 1; index >= 0; index--) {
    const node = nodes[index];
    const readers =
      node.values.length === 1 ? node.values[0].readers : node.values.flatMap((value) => value.readers);
    const bindings = node.edges.reduce((sum, edge) => sum + bandsOf(edge, options) - 1, plainBindings(node));
    const member = placeInGroup(node, readers);
    const target = member && groupOf[readers[0].reader.index];
    if (target && target.bindings + bindings - readers.length <= options.maxBindings) {
      target.members.splice(target.members[0].node.step.kind === 'map' ? 0 : 1, 0, member);
      target.bindings += bindings - readers.length;
      groupOf[index] = target;
      memberOf[index] = member;
    } else {
      const patched = options.updatesInPlace ? patchedEdge(node) : undefined;
      memberOf[index] = { node, x: 0, y: 0 };
      groupOf[index] = {
        members: [memberOf[index]],
        bindings: bindings + node.values.length,
        patched,
        index: 0,
      };
      groups.push(groupOf[index]);
    }
  }
  groups.reverse();
  groups.forEach((each, index) => (each.index = index));
  return { groups, groupOf };
}

export function fuse(graph: Graph, options: FuseOptions): Pass[] {
  const { groups, groupOf } = group(graph, options);
  const passes: Pass[] = [];
  const producerOf = ({ node }: Value): Group | undefined => node && groupOf[node.index];
  for (const each of groups) {
    const { members, patched, index } = each;
    const reads: Read[] = [];
    for (const member of members) {
      for (const edge of member.node.edges) {
        const producer = producerOf(edge.from);
        if (producer === each) continue;
        reads.push({
          edge,
          member,
          producer: producer && passes[producer.index],
          bands: bandsOf(edge, options),
        });
      }
    }
    const isLastReader = patched?.from.readers.every(
      (edge) => edge === patched || groupOf[edge.reader.index].index < index,
    );
    const { node } = members.at(-1)!;
    passes.push({
      index,
      members,
      node,
      tiling: node.step.kind === 'map' ? 'anywhere' : node.step.tiling,
      reads,
      updates: isLastReader ? reads.find(({ edge }) => edge === patched) : undefined,
    });
  }
  return passes;
}
