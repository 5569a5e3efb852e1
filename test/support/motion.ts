import { generate, random, type Host } from './host.ts';

const WAVES = 24;

/** A grey frame of endless texture, in which each point has moved by `flow(x, y)`. */
export function scene(width: number, height: number, flow = (_x: number, _y: number) => [0, 0]): Host {
  const next = random(7);
  const waves = Array.from({ length: WAVES }, (_, index) => {
    const [frequency, angle] = [0.04 * 1.14 ** index, next() * Math.PI];
    return [frequency * Math.cos(angle), frequency * Math.sin(angle), next() * 2 * Math.PI];
  });
  return generate({ width, height, channels: 1, depth: 'u8' }, (x, y) => {
    const [right, down] = flow(x, y);
    let grey = 128;
    for (const [across, along, phase] of waves)
      grey += 9 * Math.sin(across * (x - right) + along * (y - down) + phase);
    return Math.round(Math.min(255, Math.max(0, grey)));
  });
}

/** A slight turn and zoom, with a shift. */
export const swirl = (x: number, y: number) => [1.3 + 0.02 * x - 0.03 * y, -2.1 + 0.03 * x + 0.01 * y];
