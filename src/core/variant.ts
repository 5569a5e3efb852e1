import { DEPTH_INFO, type Channels, type Depth } from './format.ts';

/** As OpenCV's `ocl` module names a kernel's variant for a channel count and depth: `threshold_C1_D0`. */
export function variantName(
  name: string,
  { channels, depth }: { channels?: Channels; depth?: Depth },
): string {
  return name + (channels ? `_C${channels}` : '') + (depth ? `_D${DEPTH_INFO[depth].code}` : '');
}
