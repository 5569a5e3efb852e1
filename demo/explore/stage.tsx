import type { JSX, Ref } from 'preact';
import { GpuImage, type Point, type Size } from 'wgcv';
import { clamp } from '../geometry.ts';
import { ARROWS } from '../ui/index.ts';
import { edit, request } from './state.ts';
import type { Outcome, Viewer } from './viewer.ts';

/** A click grows the region of greys this near to the seed's. */
const TOLERANCE = 24;
const CHANNEL_COLORS = ['#f55', '#4d6', '#59f'];

/** The points anywhere in a result or an option. */
function pointsIn(value: unknown): Point[] {
  if (typeof value !== 'object' || !value || value instanceof GpuImage) return [];
  const { x, y } = value as Partial<Point>;
  return typeof x === 'number' && typeof y === 'number' ? [{ x, y }] : Object.values(value).flatMap(pointsIn);
}

function Marks({ shapes, size }: { shapes: Point[][]; size: Size }): JSX.Element {
  // A line of no length is drawn as its round cap, whatever the picture's scale.
  const path = shapes
    .map((points) => `M${points.map(({ x, y }) => `${x + 0.5} ${y + 0.5}`).join('L')}Z`)
    .join('');
  const stroke = shapes.every(({ length }) => length === 1) ? 6 : 1.5;
  return (
    <svg
      viewBox={`0 0 ${size.width} ${size.height}`}
      role="img"
      aria-label={`Places marked: ${shapes.length}`}
    >
      <path d={path} stroke="#000" stroke-width={1.7 * stroke} />
      <path d={path} stroke="#ff0" stroke-width={stroke} />
    </svg>
  );
}

function Histogram({ counts, channels }: NonNullable<Outcome['histogram']>): JSX.Element {
  const colors = channels === 1 ? ['#fff'] : CHANNEL_COLORS;
  const series = colors.map((_, channel) => [...counts].filter((_, index) => index % channels === channel));
  const peak = Math.max(1, ...series.flat());
  return (
    <svg
      class="explore-histogram"
      viewBox="0 -0.05 255 1.1"
      preserveAspectRatio="none"
      role="img"
      aria-label="Histogram"
    >
      {series.map((bins, channel) => (
        <polyline
          key={channel}
          stroke={colors[channel]}
          points={bins.map((count, bin) => `${bin},${1 - count / peak}`).join(' ')}
        />
      ))}
    </svg>
  );
}

export function Stage({ viewer, canvas }: { viewer: Viewer; canvas: Ref<HTMLCanvasElement> }): JSX.Element {
  const { op, edits } = request.value;
  const { size = { width: 1, height: 1 }, numbers, histogram } = viewer.outcome.value ?? {};
  const seeding = op.name === 'regionGrow';
  const seeds = seeding ? pointsIn(edits.seeds ?? viewer.start.value?.values.seeds) : [];
  const shapes = numbers?.outlines ?? [...seeds, ...pointsIn(numbers?.found)].map((point) => [point]);

  const seedAt = (x: number, y: number): void => {
    const within = (value: number, side: number): number => clamp(Math.floor(value), 0, side - 1);
    const seed = { x: within(x, size.width), y: within(y, size.height) };
    edit({ seeds: [seed] });
    viewer.grayAt(seed).then(
      (gray) => edit({ min: Math.max(0, gray - TOLERANCE), max: Math.min(255, gray + TOLERANCE) }, op.name),
      (error: Error) => (viewer.problem.value = error.message),
    );
  };
  const onClick = ({ currentTarget, clientX, clientY }: MouseEvent): void => {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    seedAt(((clientX - left) / width) * size.width, ((clientY - top) / height) * size.height);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    const stride = event.shiftKey ? 1 : Math.ceil(size.width / 40);
    const { x, y } = seeds[0] ?? { x: 0, y: 0 };
    seedAt(x + direction.x * stride, y + direction.y * stride);
  };

  return (
    <div class="explore-stage" aria-busy={viewer.busy.value}>
      <div
        class="explore-picture"
        hidden={!viewer.outcome.value}
        style={{ '--aspect': size.width / size.height }}
      >
        <canvas ref={canvas} class="checker" role="img" aria-label="Result" />
        {shapes.length > 0 && <Marks shapes={shapes} size={size} />}
        {histogram && <Histogram {...histogram} />}
        {seeding && (
          <div
            class="explore-seeder"
            role="application"
            aria-label="Seed: click, or press the arrow keys"
            tabIndex={0}
            onClick={onClick}
            onKeyDown={onKeyDown}
          />
        )}
      </div>
      <p class="explore-problem explore-error" role="alert">
        {viewer.problem.value}
      </p>
    </div>
  );
}
