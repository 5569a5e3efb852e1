import wgsl from '../../../shaders/healing/shifted.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { recipe } from '../../core/recipe.ts';
import { boundsOf, intersection, shift, type Rect } from '../../core/rect.ts';
import { i32 } from '../../core/step.ts';
import { POINT } from '../masks/drawn.ts';
import { whereMasked } from './footprint.ts';
import { grafted } from './membrane.ts';
import { MENDING, spotOn, type MendingOp } from './mending.ts';

const name = 'heal';
const params = {
  offset: {
    ...POINT,
    help: 'How far right and down from the masked area to copy the texture from. It is rounded to whole pixels.',
  },
} as const;

export const heal: MendingOp<typeof params> = defineOp({
  ...MENDING,
  name,
  help: 'Replaces the masked area with texture from elsewhere in the image, matched to the colour and light around it.',
  params,
  example: (image) => [image, spotOn(image), { offset: { x: image.width >> 2, y: 0 } }],
  build({ image, mask, offset }) {
    const [x, y] = [Math.round(offset.x), Math.round(offset.y)];
    const region = (tile: Rect): Rect => shift(tile, x, y);
    const inputs = { src: { image, region, border: 'reflect101' } } as const;
    const step = { kind: 'map', name, wgsl, inputs, uniforms: { offset: i32(x, y) } } as const;
    const texture = recipe(image, step, { opaque: image.opaque });
    return whereMasked(name, image, mask, (footprint) => {
      if (!intersection(region(footprint.bounds), boundsOf(image)))
        throw mustBe('offset', 'from the mask to a part of the image, or there is nothing to copy from', [
          x,
          y,
        ]);
      return grafted(image, mask, footprint, { name, texture, soft: true });
    });
  },
});
