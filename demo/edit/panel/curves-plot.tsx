import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { WHITE } from '../model/curve-points.ts';

/** An SVG point list for heights from 0 to 1, one a level. */
const outline = (heights: ArrayLike<number>): string =>
  Array.from(heights, (height, level) => `${level},${(WHITE * (1 - height)).toFixed(2)}`).join(' ');

function histogramOutline(histogram: Int32Array, channel: string): string {
  const planes = [0, 1, 2].filter((plane) => channel.includes('rgb'[plane]));
  const counts = Array.from({ length: WHITE + 1 }, (_, level) =>
    planes.reduce((total, plane) => total + histogram[4 * level + plane], 0),
  );
  // Clipped blacks and whites pile up at the ends, and would flatten everything between.
  const tallest = Math.max(1, ...counts.slice(1, -1));
  return `0,${WHITE} ${outline(counts.map((count) => Math.min(1, (0.9 * count) / tallest)))} ${WHITE},${WHITE}`;
}

const GRID = [1, 2, 3]
  .map((line) => `M${(line * WHITE) / 4} 0V${WHITE}M0 ${(line * WHITE) / 4}H${WHITE}`)
  .join('');

interface CurvesPlotProps {
  readonly channel: string;
  readonly histogram: Int32Array | undefined;
  /** The curves to draw, by channel. */
  readonly traces: readonly (readonly [string, Float32Array])[];
}

export function CurvesPlot({ channel, histogram, traces }: CurvesPlotProps): JSX.Element {
  const bars = useMemo(() => histogram && histogramOutline(histogram, channel), [histogram, channel]);
  return (
    <svg viewBox={`0 0 ${WHITE} ${WHITE}`} preserveAspectRatio="none" aria-hidden="true">
      {bars && <polygon points={bars} />}
      <path d={`${GRID}M0 ${WHITE}L${WHITE} 0`} />
      {traces.map(([name, trace]) => (
        <polyline
          key={name}
          data-channel={name}
          class={name === channel ? 'current' : ''}
          points={outline(trace)}
        />
      ))}
    </svg>
  );
}
