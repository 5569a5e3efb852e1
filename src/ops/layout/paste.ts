import masked from '../../../shaders/layout/paste-masked.wgsl';
import plain from '../../../shaders/layout/paste.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import { ALL_DEPTHS, type Channels, type Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { overlay, overlayParams as params } from './overlay.ts';

type Paste = <D extends Depth, C extends Channels>(
  base: GpuImage<D, C>,
  patch: GpuImage<NoInfer<D>, NoInfer<C>>,
  ...options: OptionsArg<typeof params>
) => GpuImage<D, C>;

export const paste: Op<Paste> = defineOp({
  name: 'paste',
  help: 'Replaces part of the base with a patch’s pixels, including their alpha. Any part of the patch outside the base is cut off.',
  depths: ALL_DEPTHS,
  args: {
    base: { type: 'image', help: 'The image to paste onto.' },
    patch: { type: 'image', same: ['depth', 'channels'], converted: true, help: 'The image to paste.' },
  },
  params,
  example: (image) => [image, image, { x: image.width >> 2, y: image.height >> 2 }],
  build({ base, patch, x, y, mask }) {
    const { inputs, origin, patches } = overlay(base, patch, x, y, mask);
    return recipe(
      base,
      {
        kind: 'map',
        name: 'paste',
        inputs,
        patches,
        wgsl: mask ? masked : plain,
        uniforms: { origin },
      },
      { opaque: base.opaque && patch.opaque },
    );
  },
});
