import copy from '../../shaders/lib/copy.wgsl';
import type { GpuImage } from '../core/image.ts';
import { boundsOf, type Rect } from '../core/rect.ts';
import { type Holding, type Input, type KernelStep, type MapStep } from '../core/step.ts';
import type { Program } from './program.ts';
import { layOut, type Surface } from './surface.ts';

/** A step reading a node. Crops are not nodes: they are the offset here. */
export interface Edge {
  readonly name: string;
  readonly input: Input;
  readonly reader: Node;
  readonly from: Node;
  readonly x: number;
  readonly y: number;
}

/** An image that is computed, or already stored. Each phase of planning fills in its part. */
export class Node {
  readonly image: GpuImage;
  /** Undefined if the pixels exist already. */
  readonly step: MapStep | KernelStep | undefined;
  readonly edges: Edge[] = [];
  readonly readers: Edge[] = [];
  /** The pixels outlive the plan: a result, or a cache. */
  kept = false;

  /** The node whose pass computes this one, and where that pass's origin lies in this image. */
  pass: Node = this;
  x = 0;
  y = 0;
  /** On a pass: the nodes that it computes, in order, and its edges to other passes. */
  members: Node[] = [];
  reads: Edge[] = [];
  bindings = 0;

  /** On a pass: all that is needed of it, and what the smallest tile of a later, stored pass needs. */
  need: Rect | undefined;
  probe: Rect | undefined;
  /** What a typical tile of a later, stored pass needs, and for how many such tiles it would be computed. */
  sample: Rect | undefined;
  repeats = 0;
  /** It is computed anew for each tile of its readers, and never stored whole. */
  streamed = false;

  /** On a pass, while it is scheduled: what it runs, where its pixels are, and its part of the current tile. */
  programs: Program[] = [];
  surface: Surface | undefined;
  area: Rect | undefined;

  constructor(image: GpuImage, step?: MapStep | KernelStep) {
    this.image = image;
    this.step = step;
  }

  connect(name: string, input: Input, { node: from, x, y }: Place): Edge {
    const edge = { name, input, reader: this, from, x, y };
    this.edges.push(edge);
    from.readers.push(edge);
    return edge;
  }
}

/** An image as a part of a node. */
export interface Place {
  readonly node: Node;
  readonly x: number;
  readonly y: number;
}

export interface GraphOptions {
  readonly limits: { readonly bindingBytes: number };
  /** The pixels of a source, or of a cache that has some. */
  readonly stored: (holding: Holding) => Surface | undefined;
  /** False to compute through caches as if they were not there. */
  readonly useCaches: boolean;
  /** True if a result may be an image that exists already, in place of a copy. */
  readonly borrow?: boolean;
  /** Of the rows of kept images, in bytes. An image whose rows lack it is copied, not borrowed. */
  readonly rowAlignment?: number;
}

export interface Graph {
  /** Every node comes after those that it reads. */
  readonly nodes: Node[];
  readonly results: Node[];
  readonly caches: [Holding, Node][];
}

export function copyStep(image: GpuImage): MapStep {
  return { kind: 'map', name: 'copy', inputs: { src: { image } }, wgsl: copy };
}

export function buildGraph(images: readonly GpuImage[], options: GraphOptions): Graph {
  const nodes: Node[] = [];
  const caches: [Holding, Node][] = [];
  const places = new Map<GpuImage, Place>();

  const add = (image: GpuImage, step?: MapStep | KernelStep): Node => {
    const node = new Node(image, step);
    for (const name in step?.inputs)
      node.connect(name, step.inputs[name], places.get(step.inputs[name].image)!);
    nodes.push(node);
    return node;
  };

  // Memory that outlives the plan has one owner, so anything shared, cropped or stored is copied.
  const keep = (image: GpuImage, borrow?: boolean): Node => {
    const { node } = places.get(image)!;
    const entire = node.image.width === image.width && boundsOf(node.image).height === boundsOf(image).height;
    const lent = borrow && (node.surface?.stride ?? 0) % (options.rowAlignment ?? 1) === 0;
    const owner = entire && (lent || (node.step && !node.kept)) ? node : add(image, copyStep(image));
    owner.kept = true;
    return owner;
  };

  const place = (image: GpuImage, surface: Surface | undefined): Place => {
    const { step } = image;
    if (surface || step.kind === 'source') {
      const node = add(image);
      // Only explaining meets a source that `keep` has yet to fill.
      node.surface =
        surface ?? layOut(image, boundsOf(image), options.limits.bindingBytes, (bytes) => ({ bytes }));
      return { node, x: 0, y: 0 };
    }
    if (!('of' in step)) return { node: add(image, step), x: 0, y: 0 };
    const inner = places.get(step.of)!;
    if (step.kind === 'view') return { node: inner.node, x: inner.x + step.x, y: inner.y + step.y };
    if (!options.useCaches) return inner;
    const node = keep(step.of);
    caches.push([step.holding, node]);
    return { node, x: 0, y: 0 };
  };

  // An explicit stack, because recipes may be deeper than the call stack.
  const stack = images.toReversed();
  while (stack.length > 0) {
    const image = stack[stack.length - 1];
    const { step } = image;
    const remembers = step.kind === 'source' || (step.kind === 'cache' && options.useCaches);
    const surface = remembers ? options.stored(step.holding) : undefined;
    const waiting = !surface && image.inputs.find((input) => !places.has(input));
    if (waiting) {
      stack.push(waiting);
      continue;
    }
    stack.pop();
    if (!places.has(image)) places.set(image, place(image, surface));
  }
  const results = images.map((image) => keep(image, options.borrow));
  return { nodes, results, caches };
}
