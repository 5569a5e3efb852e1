import type { Foreground, Param } from 'wgcv';
import { brightParts, grayOf, middleOf, type Maker } from './inputs.ts';

/** Arguments too large for a control are picked from a menu, and made from the input. */
export type Menu = Readonly<Record<string, Maker<unknown>>>;

const RIPPLE = `fn pixel(color: vec4f, at: vec2i) -> vec4f {
    return vec4f(vec2f(at) + 8 * sin(vec2f(at.yx) / 32), 0, 0);
  }`;

const IMAGES: Menu = {
  'The input, mirrored': (script, input) => script.call('flip', input, { axis: 'horizontal' }),
  'The input, blurred': (script, input) => script.call('gaussianBlur', input, { sigma: 8 }),
  'The input itself': (_, input) => input,
};

const warped =
  (matrix: number[]): Maker =>
  (script, input) =>
    script.call('warpAffine', input, { matrix, border: 'reflect' });
const slanted = warped([1, -0.02, -2, 0, 1, 0]);

const LATER_FRAMES: Menu = {
  'The input, slanted': slanted,
  'The input, shifted': warped([1, 0, -12, 0, 1, 0]),
};

const TWO_FRAME_OPS = new Set([
  'align',
  'calcOpticalFlowFarneback',
  'calcOpticalFlowPyrLK',
  'phaseCorrelate',
  'stereoBM',
]);

const MASKS: Menu = {
  'The bright parts': brightParts,
  'The dark parts': (script, input) => script.call('bitwiseNot', brightParts(script, input)),
  'A disc': (script, input) => {
    const center = { x: Math.round(0.64 * input.width), y: Math.round(0.38 * input.height) };
    return script.call('radialMask', input, { center, radius: Math.ceil(input.height / 12), feather: 0 });
  },
};

const brightness: Menu = { 'The brightness': grayOf };
const darkness: Menu = {
  'The darkness': (script, input) => script.call('bitwiseNot', grayOf(script, input)),
};

const table =
  (code: string, entry: (value: number) => number): Maker<Uint8Array> =>
  (script) =>
    script.quote(
      `Uint8Array.from({ length: 256 }, (_, value) => ${code})`,
      Uint8Array.from({ length: 256 }, (_, value) => entry(value)),
    );

const floats =
  (channels: number, value: number): Maker =>
  (script, { context, width, height }) =>
    script.call('fill', context, { width, height, channels, depth: 'f32', value });

const BY_NAME: Readonly<Record<string, Menu>> = {
  template: { 'The middle of the input': middleOf },
  weightsA: { ...brightness, ...darkness },
  weightsB: { ...darkness, ...brightness },
  initialFlow: { 'No movement': floats(2, 0) },
  window: { Hann: () => 'hann', Even: floats(1, 1) },
  model: {
    'Learnt from the input, slanted': (script, input) => {
      const earlier = script.call<Foreground>('backgroundMOG2', slanted(script, input));
      return script.quote(`${script.code(earlier)}.model`, earlier.model);
    },
  },
  table: {
    Negative: table('255 - value', (value) => 255 - value),
    'Four levels': table('(value >> 6) * 85', (value) => (value >> 6) * 85),
  },
  map: {
    Ripple: (script, input) =>
      script.call(
        script.define({ name: 'ripple', output: { depth: 'f32', channels: 2 }, wgsl: RIPPLE }),
        input,
      ),
  },
};

export function menuFor(op: string, name: string, { type }: Param): Menu | undefined {
  if (TWO_FRAME_OPS.has(op) && type === 'image' && !BY_NAME[name]) return LATER_FRAMES;
  return BY_NAME[name] ?? (type === 'image' ? IMAGES : type === 'mask' ? MASKS : undefined);
}
