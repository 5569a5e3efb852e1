import { pixelBytes, pixelsToFill } from '../core/format.ts';
import type { Kernel } from '../core/step.ts';
import { programOf, type Feed, type Output, type Part, type Program } from '../wgsl/program.ts';
import { DEFAULT_RUN, finalCode, type Member, type Pass } from './fuse.ts';

/** A map's threads move 16 bytes of its widest image at a time, and never share a word of output. */
export function mapRun(outputs: readonly Output[], parts: readonly Part[]): number {
  let widest = 1;
  let least = 1;
  for (const { format } of outputs) {
    widest = Math.max(widest, pixelBytes(format));
    least = Math.max(least, pixelsToFill(4, format));
  }
  for (const { feeds } of parts) {
    for (const { from, input } of feeds)
      if (from !== 'part' && !input.region) widest = Math.max(widest, pixelBytes(input.image));
  }
  return Math.max(16 >> (32 - Math.clz32(widest - 1)), least);
}

function feedsOf({ members, reads, updates }: Pass, { node }: Member): Feed[] {
  return node.edges.map((edge): Feed => {
    const { name, input } = edge;
    const read = reads.find((each) => each.edge === edge);
    if (read)
      return read === updates
        ? { name, input, from: 'output' }
        : { name, input, from: 'memory', bands: read.bands };
    const part = members.findIndex((member) => member.node === edge.from.node);
    return { name, input, from: 'part', part, output: edge.from.name };
  });
}

/** The member in whose coordinates a pass's programs work: its kernels' step or, if it has only maps, the last. */
export function anchorOf({ members }: Pass): Member {
  return members[0].node.step.kind === 'map' ? members.at(-1)! : members[0];
}

/** The programs of a pass, in the order that they run. */
export function programsOf(pass: Pass): Program[] {
  const { members, node } = pass;
  const { step } = members[0].node;
  const anchor = anchorOf(pass);
  const partOf = (member: Member, code: Kernel, feeds: readonly Feed[]): Part => ({
    step: member.node.step,
    code,
    image: member.node.image,
    feeds,
    x: member.x - anchor.x,
    y: member.y - anchor.y,
  });
  const isReduction = step.kind === 'kernels' && step.reduces;
  const parts = members.map((member) =>
    partOf(member, finalCode(member.node), isReduction ? [] : feedsOf(pass, member)),
  );
  const outputs = node.values.map(({ name, image }) => ({ name, format: image }));
  if (step.kind === 'map') return [programOf(parts, outputs, mapRun(outputs, parts))];

  return step.kernels.map((kernel, index) => {
    const run = kernel.run ?? DEFAULT_RUN;
    if (index === step.kernels.length - 1 && !step.list) return programOf(parts, outputs, run);
    return programOf([partOf(anchor, kernel, feedsOf(pass, anchor))], [], run);
  });
}
