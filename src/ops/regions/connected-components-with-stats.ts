import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { keep } from '../../run/keep.ts';
import { componentStats, type Component } from './component-stats.ts';
import { connectedComponents, LABEL_PARAMS } from './connected-components.ts';

export interface LabelledComponents {
  /** As `connectedComponents` gives them. It owns its pixels, so dispose it. */
  readonly labels: GpuImage<'i32', 1>;
  /** In the order of their labels, from 1. The background is not among them. */
  readonly components: Component[];
}

export const connectedComponentsWithStats: Op<
  (image: GpuImage<'u8', 1>, ...options: OptionsArg<typeof LABEL_PARAMS>) => Promise<LabelledComponents>
> = defineOp({
  name: 'connectedComponentsWithStats',
  help: 'Labels each connected region of nonzero pixels, and gives its bounding box, area and centroid.',
  depths: ['u8'],
  channels: [1],
  params: LABEL_PARAMS,
  resolves: true,
  build({ image, connectivity }): Promise<LabelledComponents> {
    const labels = keep(connectedComponents(image as GpuImage<'u8', 1>, { connectivity }));
    return componentStats(labels).then(
      (components) => ({ labels, components }),
      (error: unknown) => {
        labels.dispose();
        throw error;
      },
    );
  },
});
