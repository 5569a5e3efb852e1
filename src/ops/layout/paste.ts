import masked from '../../../shaders/layout/paste-masked.wgsl';
import plain from '../../../shaders/layout/paste.wgsl';
import { checkParam } from '../../core/check.ts';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { ALL_DEPTHS, clamp, type Channels, type Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { shift, type Rect } from '../../core/rect.ts';
import { i32 } from '../../core/step.ts';

const params = {
  x: { type: 'i32', default: 0, slider: [-500, 500], help: "Where the patch's left edge goes." },
  y: { type: 'i32', default: 0, slider: [-500, 500], help: "Where the patch's top edge goes." },
  mask: {
    type: 'mask',
    optional: true,
    // Its size is checked against the patch, and not against the first image.
    parse: (mask: GpuImage, name: string): GpuImage => checkParam({ type: 'mask' }, mask, name) as GpuImage,
    help: 'The size of the patch. Only pixels where it is nonzero are pasted.',
  },
} as const;

type Paste = <D extends Depth, C extends Channels>(
  base: GpuImage<D, C>,
  patch: GpuImage<NoInfer<D>, NoInfer<C>>,
  ...options: OptionsArg<typeof params>
) => GpuImage<D, C>;

export const paste: Op<Paste> = defineOp({
  name: 'paste',
  help: "The base with a patch's pixels in place of its own, alpha included. What overhangs is clipped.",
  depths: ALL_DEPTHS,
  args: {
    base: { type: 'image', help: 'The image to paste onto.' },
    patch: { type: 'image', same: ['depth', 'channels'], help: 'The image to paste.' },
  },
  params,
  example: (image) => [image, image, { x: image.width >> 2, y: image.height >> 2 }],
  build({ base, patch, x, y, mask }) {
    if (mask && (mask.width !== patch.width || mask.height !== patch.height || mask.slices > 1)) {
      throw mustBe('mask', `the size of the patch, ${patch.width} × ${patch.height}`, mask);
    }
    // Further out changes nothing, and could overflow an i32.
    const left = clamp(x, -patch.width, base.width);
    const top = clamp(y, -patch.height, base.height);
    const region = (rect: Rect): Rect => shift(rect, -left, -top);
    const inputs = {
      base: { image: base },
      over: { image: patch, region },
      ...(mask && { mask: { image: mask, region } }),
    };
    return recipe(
      base,
      {
        kind: 'map',
        name: 'paste',
        inputs,
        wgsl: mask ? masked : plain,
        uniforms: { origin: i32(left, top) },
      },
      { opaque: base.opaque && patch.opaque },
    );
  },
});
