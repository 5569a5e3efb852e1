import type { GpuImage, Param } from 'wgcv';
import type { Script } from './script.ts';

/** Arguments too large for a control are picked from a menu, and made from the input. */
export type Menu = Readonly<Record<string, (script: Script, input: GpuImage) => unknown>>;

const PATCH_SIDE = 32;

const RIPPLE = `fn pixel(color: vec4f, at: vec2i) -> vec4f {
    return vec4f(vec2f(at) + 8 * sin(vec2f(at.yx) / 32), 0, 0);
  }`;

export function grayOf(script: Script, image: GpuImage): GpuImage {
  return image.channels === 1 ? image : script.call('cvtColor', image, { from: 'rgba', to: 'gray' });
}

function middleOf(script: Script, input: GpuImage): GpuImage {
  const [width, height] = [Math.min(input.width, PATCH_SIDE), Math.min(input.height, PATCH_SIDE)];
  return script.call('crop', input, {
    x: (input.width - width) >> 1,
    y: (input.height - height) >> 1,
    width,
    height,
  });
}

const IMAGES: Menu = {
  'The input, mirrored': (script, input) => script.call('flip', input, { axis: 'horizontal' }),
  'The input, blurred': (script, input) => script.call('gaussianBlur', input, { sigma: 8 }),
  'The input itself': (_, input) => input,
};

const MASKS: Menu = {
  'The bright parts': (script, input) => script.call('threshold', grayOf(script, input), { thresh: 127 }),
  'The dark parts': (script, input) =>
    script.call('threshold', grayOf(script, input), { thresh: 127, type: 'binary-inv' }),
};

const brightness: Menu = { 'The brightness': grayOf };
const darkness: Menu = {
  'The darkness': (script, input) => script.call('bitwiseNot', grayOf(script, input)),
};

const tableOf = (entry: (value: number) => number): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, value) => entry(value));
const tableCode = (entry: string): string => `Uint8Array.from({ length: 256 }, (_, value) => ${entry})`;

const BY_NAME: Readonly<Record<string, Menu>> = {
  template: { 'The middle of the input': middleOf },
  weightsA: { ...brightness, ...darkness },
  weightsB: { ...darkness, ...brightness },
  table: {
    Negative: (script) =>
      script.quote(
        tableCode('255 - value'),
        tableOf((value) => 255 - value),
      ),
    'Four levels': (script) =>
      script.quote(
        tableCode('(value >> 6) * 85'),
        tableOf((value) => (value >> 6) * 85),
      ),
  },
  map: {
    Ripple: (script, input) =>
      script.call(
        script.define({ name: 'ripple', output: { depth: 'f32', channels: 2 }, wgsl: RIPPLE }),
        input,
      ),
  },
};

/** For `merge`, whose first argument is a list. */
export function reversedColors(script: Script, input: GpuImage): GpuImage[] {
  const planes = script.call<GpuImage[]>('split', input);
  if (planes.length === 1) return planes;
  script.declare('planes', planes);
  return [2, 1, 0, 3].map((index) => script.quote(`planes[${index}]`, planes[index]));
}

export function menuFor(name: string, { type }: Param): Menu | undefined {
  return BY_NAME[name] ?? (type === 'image' ? IMAGES : type === 'mask' ? MASKS : undefined);
}
