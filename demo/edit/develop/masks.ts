import { bitwiseNot, colorMask, linearMask, radialMask, strokeMask, type GpuImage, type Size } from 'wgcv';
import { distance, headingOf } from '../../geometry.ts';
import type { Edit, Shape } from '../model/edit.ts';
import { frameToPhoto, moved, stretchOf } from '../model/framing.ts';
import type { Floats, Stage } from './stages.ts';

export type Coverage = GpuImage<'u8', 1>;

function drawShape(base: Floats, shape: Shape, toBase: DOMMatrix): Coverage {
  if (shape.kind === 'color') {
    const { color, tolerance } = shape;
    return colorMask(base, { color, tolerance: tolerance / 2, softness: tolerance });
  }
  if (shape.kind === 'brush') {
    const strokes = shape.strokes.map((stroke) => ({
      ...stroke,
      points: stroke.points.map((point) => moved(point, toBase)),
      radius: stroke.radius * stretchOf(toBase),
    }));
    return strokeMask(base, { strokes });
  }
  const [from, to] = [moved(shape.from, toBase), moved(shape.to, toBase)];
  if (shape.kind === 'gradient') return linearMask(base, { from, to });
  const long = Math.max(distance(from, to), 1);
  const angle = headingOf(from, to);
  return radialMask(base, {
    center: from,
    radius: [long, long * shape.roundness],
    angle,
    feather: shape.feather,
  });
}

/** Where one of the edit's masks covers the base. */
export function coverageOf(base: Floats, photo: Size, edit: Edit, index: number, stage: Stage): Coverage {
  const { shape, inverted } = edit.masks[index];
  return stage(`mask ${index}`, [base, shape, inverted], () => {
    const covered = drawShape(base, shape, frameToPhoto(photo, edit, base).inverse());
    return inverted ? bitwiseNot(covered) : covered;
  });
}
