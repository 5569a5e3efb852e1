// Spots are mended at full size, each as a patch of its own, so a preview has the very texture that the export gets.
import {
  compare,
  convertTo,
  crop,
  cvtColor,
  heal,
  inpaint,
  matchTemplate,
  minMaxLoc,
  paste,
  resize,
  strokeMask,
  type GpuImage,
  type Photo,
  type Point,
  type Rect,
  type Size,
} from 'wgcv';
import type { Spot } from '../model/edit.ts';
import { uncached, type Floats, type Stage } from './stages.ts';

type Source = Photo['image'];

export interface Patch extends Rect {
  readonly image: Floats;
}

/** The least of its surroundings that a spot gets, in pixels. */
const LEAST_MARGIN = 64;
/** A source for healing is sought in a copy with no longer side than this. */
const SEARCH_SIDE = 128;

/** The pixels of the photo that lie within `margin` of a spot. There may be none. */
export function boundsOf({ points, radius }: Spot, photo: Size, margin: number = 2): Rect {
  const span = (values: number[], side: number): [number, number] => {
    const start = Math.max(Math.floor(Math.min(...values) - radius - margin), 0);
    return [start, Math.min(Math.ceil(Math.max(...values) + radius + margin), side) - start];
  };
  const [x, width] = span(
    points.map((point) => point.x),
    photo.width,
  );
  const [y, height] = span(
    points.map((point) => point.y),
    photo.height,
  );
  return { x, y, width, height };
}

function areaAround(spot: Spot, photo: Size): Rect {
  const { x = 0, y = 0 } = spot.offset ?? {};
  return boundsOf(spot, photo, Math.max(Math.abs(x), Math.abs(y)) + Math.max(LEAST_MARGIN, 6 * spot.radius));
}

const within = (area: Point, rect: Rect): Rect => ({
  x: rect.x - area.x,
  y: rect.y - area.y,
  width: rect.width,
  height: rect.height,
});

const overlap = (a: Rect, b: Rect): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** An area of the photo in floats, with the patches on it. */
export function patched(source: Source, patches: readonly Patch[], area: Rect): Floats {
  return patches
    .filter((patch) => overlap(patch, area))
    .reduce(
      (image, patch) => paste(image, patch.image, { x: patch.x - area.x, y: patch.y - area.y }),
      convertTo(crop(source, area), { depth: 'f32' }),
    );
}

function coverOf({ points, radius }: Spot, like: Floats, area: Point): GpuImage<'u8', 1> {
  const stroke = {
    points: points.map(({ x, y }) => ({ x: x - area.x, y: y - area.y })),
    radius,
    hardness: 0.9,
  };
  return strokeMask(like, { strokes: [stroke] });
}

export function patchesFor(source: Source, spots: readonly Spot[], stage: Stage): Patch[] {
  const patches: Patch[] = [];
  for (const [index, spot] of spots.entries()) {
    const [bounds, area] = [boundsOf(spot, source), areaAround(spot, source)];
    const earlier = patches.filter((patch) => overlap(patch, area));
    const image = stage(`spot ${index}`, [source, spot, ...earlier.map((patch) => patch.image)], () => {
      const around = patched(source, earlier, area);
      const cover = coverOf(spot, around, area);
      const mended = spot.offset
        ? heal(around, cover, { offset: spot.offset })
        : inpaint(around, cover, { seed: spot.seed });
      return crop(mended, within(area, bounds));
    });
    patches.push({ ...bounds, image });
  }
  return patches;
}

/** The offset to the place nearby that looks most like the spot's own would without it, if there is room for one. */
export async function findHealingOffset(
  source: Source,
  earlier: readonly Spot[],
  spot: Spot,
): Promise<Point | undefined> {
  const area = areaAround(spot, source);
  const around = patched(source, patchesFor(source, earlier, uncached), area);
  const small = resize(around, {
    width: SEARCH_SIDE,
    height: SEARCH_SIDE,
    fit: 'inside',
    interpolation: 'area',
  });
  const scale = small.width / area.width;
  const reduced = {
    points: spot.points.map(({ x, y }) => ({ x: (x - area.x) * scale, y: (y - area.y) * scale })),
    radius: spot.radius * scale + 1,
  };
  const [cover, box] = [coverOf(reduced, small, { x: 0, y: 0 }), boundsOf(reduced, small)];
  const grey = cvtColor(inpaint(small, cover), { from: 'rgba', to: 'gray' });
  const overlaps = matchTemplate(cover, crop(cover, box), { method: 'ccorr' });
  const differences = matchTemplate(grey, crop(grey, box), { method: 'sqdiff' });
  const { minLoc } = await minMaxLoc(differences, { mask: compare(overlaps, 255, { op: '<' }) });
  return minLoc.x < 0
    ? undefined
    : { x: Math.round((minLoc.x - box.x) / scale), y: Math.round((minLoc.y - box.y) / scale) };
}
