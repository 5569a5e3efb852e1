import wgsl from '../../../shaders/layout/slice.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { ALL_DEPTHS } from '../../core/format.ts';
import { recipe, view } from '../../core/recipe.ts';
import type { Rect } from '../../core/rect.ts';
import { i32 } from '../../core/step.ts';

export const slice = defineOp({
  name: 'slice',
  help: 'Takes one plane out of a volume. Its size is width × height along z, width × slices along y, and height × slices along x.',
  depths: ALL_DEPTHS,
  volumes: true,
  params: {
    index: { type: 'i32', min: 0, help: 'The plane’s position along the axis, counted from 0.' },
    axis: { type: 'enum', values: ['x', 'y', 'z'], default: 'z', help: 'The axis that is held fixed.' },
  },
  example: (image) => [image, { index: image.slices >> 1 }],
  build({ image, index, axis }) {
    const { width, height, slices, opaque } = image;
    const planes = { x: width, y: height, z: slices }[axis];
    if (index >= planes) throw mustBe('index', `at most ${planes - 1} along ${axis}`, index);
    if (axis === 'z') return view(image, { slices: 1 }, 0, index * height);

    const fixedX = axis === 'x';
    const region = (rect: Rect): Rect => {
      const [top, between] = [rect.y * height, (rect.height - 1) * height];
      return fixedX
        ? { x: index, y: top + rect.x, width: 1, height: between + rect.width }
        : { x: rect.x, y: top + index, width: rect.width, height: between + 1 };
    };
    const [start, across] = fixedX ? [i32(index, 0), i32(0, 1)] : [i32(0, index), i32(1, 0)];
    const uniforms = { start, across, height: i32(height) };
    return recipe(
      image,
      { kind: 'map', name: 'slice', inputs: { src: { image, region } }, wgsl, uniforms },
      { width: fixedX ? height : width, height: slices, slices: 1, opaque },
    );
  },
});
