import { invertPerspective, project } from '../../src/ops/geometry/perspective-matrix.ts';
import { generate, random, type Host } from './host.ts';

export const SAME_PLACE: any = [1, 0, 0, 0, 1, 0, 0, 0, 1];

/** A turn and zoom about (160, 120), then a shift, seen slightly from aside. */
export function pose({ degrees = 0, zoom = 1, x = 0, y = 0, tilt = 0 }): any {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => zoom * of((degrees * Math.PI) / 180));
  return [
    cos,
    -sin,
    160 - 160 * cos + 120 * sin + x,
    sin,
    cos,
    120 - 160 * sin - 120 * cos + y,
    tilt,
    -tilt,
    1,
  ];
}

/** The light, from 0 to 1, on an endless wall of overlapping patches with soft edges. */
function wall(seed: number) {
  const next = random(seed);
  const layers = [0.05, 0.11, 0.2].map((frequency) =>
    Array.from({ length: 4 }, () => {
      const [pace, angle] = [frequency * (0.6 + next()), next() * Math.PI];
      return [pace * Math.cos(angle), pace * Math.sin(angle), next() * 2 * Math.PI, frequency];
    }),
  );
  return (x: number, y: number) => {
    let light = 0.5;
    for (const waves of layers) {
      let height = 0;
      for (const [across, down, phase] of waves) height += Math.sin(across * x + down * y + phase);
      light += 0.15 * Math.tanh((0.5 * height) / waves[0][3]);
    }
    return light;
  };
}

/** A grey shot of a wall, in which each of its points lies where `matrix` takes it. */
export function shot(
  matrix = SAME_PLACE,
  { width = 320, height = 240, gain = 1, noise = 0, seed = 1 } = {},
): Host {
  const [lightAt, back, next] = [wall(seed), invertPerspective(matrix), random(100 * gain)];
  return generate({ width, height, channels: 1, depth: 'u8' }, (x, y) => {
    const place = project(back, { x, y });
    const grey = 255 * (gain * lightAt(place.x, place.y) ** 2.2) ** (1 / 2.2) + noise * (2 * next() - 1);
    return Math.round(Math.min(255, Math.max(0, grey)));
  });
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** How far apart two matrices put a corner of the frame, at most. */
export function disagreement(a, b, width = 320, height = 240) {
  const corners = [0, width].flatMap((x) => [0, height].map((y) => ({ x, y })));
  return Math.max(...corners.map((corner) => distance(project(a, corner), project(b, corner))));
}
