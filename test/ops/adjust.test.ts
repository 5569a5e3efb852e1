import { expect, it } from 'vitest';
import { adjust, curves, explain, lut3d, parseCube, read, vignette } from 'wgcv';
import { view } from '../../src/core/recipe.ts';
import { generate, noise, picture, random, upload } from '../support/host.ts';
import { apply, expectNeutral, mapColors, photoNoise, photoTolerance, unit } from '../support/photo.ts';
import { sweep } from '../support/sweep.ts';

const mirrored = (curve) => (v) => Math.sign(v) * curve(Math.abs(v));
const decode = mirrored((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));
const encode = mirrored((v) => (v <= 0.0031308 ? v * 12.92 : 1.055 * v ** (1 / 2.4) - 0.055));
const luminance = ([r, g, b]) => 0.2126 * r + 0.7152 * g + 0.0722 * b;
const ends = (color) => [Math.min(...color), Math.max(...color)];
const hueOf = ([r, g, b]) => Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b);

const ALL = {
  exposure: 0.6,
  contrast: 0.4,
  highlights: -0.7,
  shadows: 0.5,
  temperature: 0.3,
  tint: -0.4,
  saturation: 0.2,
  vibrance: 0.5,
  hue: 120,
};

/** For a hue of 120 degrees, which moves each channel to the next. */
function reference(input, o) {
  const float = input.depth === 'f32';
  const gains = [0.6 * o.temperature, -0.6 * o.tint, -0.9 * o.temperature].map((stops) => 2 ** stops);
  const shoulder = Math.max(-o.highlights, 0) * (2 - 1 / (encode(2 ** o.exposure) - 0.5));
  const tone = (given) => {
    const rolled = given > 0.5 ? 0.5 + 1 / (1 / (given - 0.5) + shoulder) : given;
    const x = unit(rolled);
    const u = 2 * (x - (3 ** -o.highlights - 1) * x ** 4 * (1 - x)) - 1;
    const k = 2 ** o.contrast;
    return 0.5 + (k * u) / (2 + 2 * (k - 1) * Math.abs(u)) + rolled - x;
  };
  return mapColors(input, (given) => {
    const light = given.map(decode);
    const balanced = input.channels > 1 ? light.map((v, c) => v * gains[c]) : light;
    const keep = luminance(light.map(Math.abs)) / luminance(balanced.map(Math.abs)) || 1;
    let color = balanced.map((v) => encode(v * keep * 2 ** o.exposure));
    const lift = 1 + (3 ** o.shadows - 1) * (1 - unit(Math.max(...color))) ** 4;
    color = color.map((v) => v * lift);
    let [low, high] = ends(color);
    color = color.map((v) => tone(low) + (tone(high) - tone(low)) * ((v - low) / (high - low) || 0));
    color = [color[2], color[0], color[1]].map(float ? Number : unit);
    [low, high] = ends(color);
    if (low === high) return color;
    const grey = encode(luminance(color.map(decode)));
    const wanted = (1 + o.saturation) * (1 + o.vibrance * (high > 0 ? 1 - unit(1 - low / high) : 0) ** 2);
    const room = Math.min(grey / (grey - low), float ? Infinity : (1 - grey) / (high - grey));
    return color.map((v) => grey + (v - grey) * Math.min(wanted, Math.max(room, 1)));
  });
}

sweep(adjust, { cases: [ALL], input: photoNoise, reference, tolerance: photoTolerance });

const one = (color, options) => apply(adjust, picture([[[...color, 77]]]), options);
const floats = { width: 256, height: 1, channels: 4, depth: 'f32', alpha: true };
const colorsOf = (data) =>
  Array.from({ length: data.length / 4 }, (_, n): any => [0, 1, 2].map((c) => data[4 * n + c]));

it('changes nothing at rest, and compiles nothing on leaving it', () => expectNeutral(adjust, {}, ALL));

it('gives known colours', async () => {
  expect(await one([128, 128, 128], { exposure: 1 })).toEqual([176, 176, 176, 77]);
  expect(await one([255, 0, 0], { hue: 60 })).toEqual([255, 255, 0, 77]);
  expect(await one([255, 0, 0], { hue: -120 })).toEqual([0, 0, 255, 77]);
  expect(await one([255, 0, 0], { saturation: -1 })).toEqual([127, 127, 127, 77]);
  expect(await one([200, 90, 0], { vibrance: 1 })).toEqual([200, 90, 0, 77]);
  expect(await one([0, 0, 0], ALL)).toEqual([0, 0, 0, 77]);
  expect((await one([230, 230, 230], { exposure: 1, highlights: -1 }))[0]).toBeLessThan(250);
});

it('weighs luminance by the colour space', async () => {
  const red = view(upload(picture([[[255, 0, 0, 255]]])), { colorSpace: 'display-p3' });
  expect([...(await read(adjust(red as any, { saturation: -1 })))]).toEqual([132, 132, 132, 255]);
});

it('is monotone and keeps greys grey in any combination', async () => {
  const next = random(5);
  const ramp = generate(floats, (x) => x / 160 - 0.1);
  for (let round = 0; round < 60; round++) {
    const pick = () => (round % 2 ? 2 * next() - 1 : Math.sign(next() - 0.5));
    const options = Object.fromEntries(Object.keys(ALL).map((name) => [name, pick()]));
    const greys = colorsOf(await apply(adjust, ramp, { ...options, temperature: 0, tint: 0 }));
    expect(greys.every(([r, g, b], n) => r === g && g === b && (n === 0 || r > greys[n - 1][0]))).toBe(true);
  }
});

it('keeps hue under tone and saturation, and luminance under white balance', async () => {
  const host = noise(floats, 3, [0, 1]);
  const before = colorsOf(host.data);
  const toned = colorsOf(await apply(adjust, host, { ...ALL, exposure: 0, temperature: 0, tint: 0, hue: 0 }));
  const warmed = colorsOf(await apply(adjust, host, { temperature: 1, tint: -0.5 }));
  before.forEach((color, n) => {
    expect(Math.cos(hueOf(toned[n]) - hueOf(color))).toBeCloseTo(1, 6);
    expect(luminance(warmed[n].map(decode) as any)).toBeCloseTo(luminance(color.map(decode)), 4);
    expect(warmed[n][2]).toBeLessThan(color[2]);
  });
});

it('is one dispatch with curves, lut3d and vignette', () => {
  const cube = parseCube(`LUT_3D_SIZE 2\n${'0 0.5 1\n'.repeat(8)}`);
  const toned = curves(adjust(upload(picture([[[1, 2, 3, 4]]])), ALL), {
    r: [
      [0, 0.1],
      [1, 1],
    ],
  });
  expect(explain(vignette(lut3d(toned, cube)))).toHaveLength(1);
});
