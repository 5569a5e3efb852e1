import {
  boxPoints,
  type GpuImage,
  type HoughLine,
  type LabelledComponents,
  type Page,
  type PhaseCorrelation,
  type Point,
  type Size,
} from 'wgcv';
import type { Script } from './script.ts';

// How results that mean little as they are become something to look at.

export type Display = (script: Script, result: GpuImage, picture: GpuImage) => GpuImage;
/** Polygons to draw over the picture, from what an op resolved to. */
export type Outlines = (found: never, size: Size) => Point[][];

const MOST_LINES = 50;

const LABEL_COLORS = `fn pixel(label: vec4f, at: vec2i) -> vec4f {
    let color = 80 + 175 * fract(label.x * vec3f(0.618, 0.382, 0.755));
    return vec4f(select(color, vec3f(), label.x == 0), 0);
  }`;

const LOG_MAGNITUDE = `fn pixel(value: vec4f, at: vec2i) -> vec4f {
    return vec4f(log(1 + length(value.xy)));
  }`;

export const paintedOver: Display = (script, mask, picture) => {
  const { context, width, height } = picture;
  const shape = { width, height, channels: 4, alpha: true, value: [255, 0, 128] };
  const paint = script.declare('paint', script.call('fill', context, shape));
  return script.call('composite', picture, paint, { mask, opacity: 0.6 });
};

export const inColors: Display = (script, labels) =>
  script.call(
    script.define({ name: 'inColors', output: { depth: 'u8', channels: 3 }, wgsl: LABEL_COLORS }),
    labels,
  );

export const logMagnitude: Display = (script, values) =>
  script.call(
    script.define({ name: 'logMagnitude', output: { depth: 'f32', channels: 1 }, wgsl: LOG_MAGNITUDE }),
    values,
  );

export const contourOutlines: Outlines = (contours: Point[][]) => contours;

export const pageOutline: Outlines = (page: Page | undefined) => (page ? [page.corners] : []);

export const boxOutlines: Outlines = ({ components }: LabelledComponents) =>
  components.map(({ box: { x, y, ...size } }) =>
    boxPoints({ center: { x: x + (size.width - 1) / 2, y: y + (size.height - 1) / 2 }, size, angle: 0 }),
  );

export const lineOutlines: Outlines = (lines: HoughLine[], { width, height }) =>
  lines.slice(0, MOST_LINES).map(({ rho, theta }) => {
    const [cos, sin] = [Math.cos(theta), Math.sin(theta)];
    return [-width - height, width + height].map((along) => ({
      x: rho * cos - along * sin,
      y: rho * sin + along * cos,
    }));
  });

export const shiftOutline: Outlines = ({ x, y }: PhaseCorrelation, { width, height }) => [
  [0, 1].map((share) => ({ x: width / 2 + share * x, y: height / 2 + share * y })),
];
