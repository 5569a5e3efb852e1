import copy from '../../shaders/lib/copy.wgsl';
import type { GpuImage } from '../core/image.ts';
import { areaOf, boundsOf, type Rect } from '../core/rect.ts';
import type { Holding, Input, KernelStep, MapStep } from '../core/step.ts';
import { layOut, type Resident, type Surface } from './surface.ts';

// The first phase: recipes become a graph in which crops, caches and shared images are resolved.

/** One step to compute. */
export interface Node {
  /** Its place in `Graph.nodes`. */
  readonly index: number;
  readonly step: MapStep | KernelStep;
  /** Gives the size of its results. */
  readonly image: GpuImage;
  readonly edges: readonly Edge[];
  /** Those of its results that are used. */
  readonly values: readonly Value[];
}

/** An image that a node computes, or one that is stored already. */
export interface Value {
  /** Less than `Graph.valueCount`, so that later phases can keep what they know of values in arrays. */
  readonly index: number;
  readonly image: GpuImage;
  readonly node: Node | undefined;
  /** Which of the node's results it is, if there are several. */
  readonly name: string | undefined;
  readonly stored: Surface<Resident> | undefined;
  readonly readers: readonly Edge[];
  /** Its pixels outlive the plan: it is a result, or fills a cache. */
  readonly kept: boolean;
}

/** A node reading a value. A crop is no node: it is the offset here. */
export interface Edge {
  readonly name: string;
  readonly input: Input;
  readonly reader: Node;
  readonly from: Value;
  readonly x: number;
  readonly y: number;
}

export interface Graph {
  /** Every node comes after those that it reads. */
  readonly nodes: readonly Node[];
  readonly valueCount: number;
  readonly results: readonly Value[];
  readonly caches: readonly (readonly [Holding, Value])[];
}

export interface GraphOptions {
  readonly limits: { readonly bindingBytes: number };
  /** The pixels of a source, or of a cache that may be read. */
  readonly stored: (holding: Holding) => Surface<Resident> | undefined;
  /** The empty caches to fill. Others are computed through, as if they were not there. */
  readonly fills?: readonly Holding[];
  /** True if a result may be an image that exists already, in place of a copy. */
  readonly borrow?: boolean;
  /** Of the rows of kept images, in bytes. An image whose rows lack it is copied, not borrowed. */
  readonly rowAlignment?: number;
}

type OpenNode = Node & { edges: Edge[]; values: Value[] };
type OpenValue = Omit<Value, 'kept' | 'node'> & {
  node: OpenNode | undefined;
  readers: Edge[];
  kept: boolean;
};

/** An image as a part of a value. */
interface Place {
  readonly value: OpenValue;
  readonly x: number;
  readonly y: number;
}

const whole = (value: OpenValue): Place => ({ value, x: 0, y: 0 });

export function copyStep(image: GpuImage): MapStep {
  return { kind: 'map', name: 'copy', inputs: { src: { image } }, wgsl: copy };
}

export function isAllOf(value: Value, image: GpuImage): boolean {
  return value.image.width === image.width && boundsOf(value.image).height === boundsOf(image).height;
}

class GraphBuilder {
  readonly nodes: OpenNode[] = [];
  readonly caches: [Holding, Value][] = [];
  valueCount = 0;
  readonly #options: GraphOptions;
  readonly #places = new Map<GpuImage, Place>();

  constructor(options: GraphOptions) {
    this.#options = options;
  }

  /** Adds the images and all that they depend on. The stack is explicit, since recipes may be deeper than the call stack. */
  visit(images: readonly GpuImage[]): void {
    const stack = images.toReversed();
    while (stack.length > 0) {
      const image = stack[stack.length - 1];
      const stored = 'holding' in image.step ? this.#options.stored(image.step.holding) : undefined;
      const inputs = image.step.kind === 'deferred' ? [image.step.recipe ?? image.step.of] : image.inputs;
      const unvisited = !stored && inputs.find((input) => !this.#places.has(input));
      if (unvisited) {
        stack.push(unvisited);
        continue;
      }
      stack.pop();
      if (!this.#places.has(image)) this.#places.set(image, this.#placeOf(image, stored));
    }
  }

  /** Memory that outlives the plan has one owner, so anything shared, cropped or stored is copied. */
  keep(image: GpuImage, borrow?: boolean): OpenValue {
    const { value } = this.#places.get(image)!;
    const isLent = borrow && (value.stored?.stride ?? 0) % (this.#options.rowAlignment ?? 1) === 0;
    const isFree = value.node && !value.kept;
    const owner = isAllOf(value, image) && (isLent || isFree) ? value : this.#copy(image);
    owner.kept = true;
    return owner;
  }

  #placeOf(image: GpuImage, stored: Surface<Resident> | undefined): Place {
    const { step } = image;
    if (stored) return whole(this.#addValue(image, undefined, undefined, stored));
    switch (step.kind) {
      case 'source': {
        // A source that `keep` has yet to fill. Such a plan is only looked at.
        const bindingBytes = this.#options.limits.bindingBytes;
        const assumed = layOut(
          image,
          boundsOf(image),
          bindingBytes,
          (bytes) => ({ kind: 'resident', bytes }) as const,
        );
        return whole(this.#addValue(image, undefined, undefined, assumed));
      }
      case 'view': {
        const { value, x, y } = this.#places.get(step.of)!;
        return { value, x: x + step.x, y: y + step.y };
      }
      case 'cache': {
        if (!this.#options.fills?.includes(step.holding)) return this.#places.get(step.of)!;
        const value = this.keep(step.of);
        this.caches.push([step.holding, value]);
        return whole(value);
      }
      case 'deferred':
        return this.#places.get(step.recipe ?? step.of)!;
      case 'output':
        return whole(this.#addValue(image, this.#places.get(step.of)!.value.node, step.name));
      default:
        return whole(this.#addNode(image, step));
    }
  }

  #addValue(
    image: GpuImage,
    node: OpenNode | undefined,
    name?: string,
    stored?: Surface<Resident>,
  ): OpenValue {
    const value = { index: this.valueCount++, image, node, name, stored, readers: [], kept: false };
    // The image that carries a step with several results is not one of them.
    if (node && (name || !node.step.outputs)) node.values.push(value);
    return value;
  }

  #addNode(image: GpuImage, step: MapStep | KernelStep): OpenValue {
    const snapshots =
      step.kind === 'map' && step.patches ? this.#snapshots(step, step.patches.input) : undefined;
    const node: OpenNode = { index: this.nodes.length, step, image, edges: [], values: [] };
    for (const name in step.inputs) {
      const input = step.inputs[name];
      const { value, x, y } = snapshots?.get(name) ?? this.#places.get(input.image)!;
      const edge = { name, input, reader: node, from: value, x, y };
      node.edges.push(edge);
      value.readers.push(edge);
    }
    this.nodes.push(node);
    return this.#addValue(image, node);
  }

  /** Copies the crops of a patch's own base, as a clone stamp makes, so that the base can be updated in place. */
  #snapshots({ inputs }: MapStep, baseName: string): Map<string, Place> {
    const base = this.#places.get(inputs[baseName].image)!.value;
    const snapshots = new Map<string, Place>();
    for (const [name, { image }] of Object.entries(inputs)) {
      const isCrop = this.#places.get(image)!.value === base && isSmallPart(boundsOf(image), base.image);
      if (name !== baseName && base.node && isCrop) snapshots.set(name, whole(this.#copy(image)));
    }
    return snapshots;
  }

  #copy(image: GpuImage): OpenValue {
    return this.#addNode(image, copyStep(image));
  }
}

/** Whether changing only `rect` saves enough to be worth a dispatch of its own. */
export function isSmallPart(rect: Rect, image: GpuImage): boolean {
  return 8 * areaOf(rect) <= areaOf(boundsOf(image));
}

export function buildGraph(images: readonly GpuImage[], options: GraphOptions): Graph {
  const builder = new GraphBuilder(options);
  builder.visit(images);
  const results = images.map((image) => builder.keep(image, options.borrow));
  return { nodes: builder.nodes, valueCount: builder.valueCount, results, caches: builder.caches };
}
