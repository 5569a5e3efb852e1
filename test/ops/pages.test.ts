import { describe, expect, it } from 'vitest';
import { convertTo, cvtColor, fill, findPage, getPerspectiveTransform, pageSize } from 'wgcv';
import { context } from '../support/context.ts';
import { failure, generate, noise, random, upload } from '../support/host.ts';
import { FULL_MATRIX } from '../support/platform.ts';

const SIZE = { width: 360, height: 480 };
const DIAGONAL = 600;
const points = (...pairs: number[][]) => pairs.map(([x, y]) => ({ x, y }));
const SQUARE = points([0, 0], [1, 0], [1, 1], [0, 1]);

/** The corners of a sheet that is `proportions` wide and 1 tall, turned on the table and seen from aside. */
function posed({ proportions = 0.707, turn = 0, pitch = 0, yaw = 0, lens = 26, distance = 1.15 }) {
  const rotated = (a, b, angle) => [
    a * Math.cos(angle) - b * Math.sin(angle),
    a * Math.sin(angle) + b * Math.cos(angle),
  ];
  const focalLength = (lens / 43.27) * DIAGONAL;
  return SQUARE.map((corner) => {
    const [across, down] = rotated((corner.x - 0.5) * proportions, corner.y - 0.5, turn);
    const [y, depth] = rotated(down, 0, pitch);
    const [x, z] = rotated(across, depth, yaw);
    const scale = focalLength / (z + (distance * lens) / 26);
    return { x: (SIZE.width - 1) / 2 + x * scale, y: (SIZE.height - 1) / 2 + y * scale };
  });
}

/** A printed sheet on a grained table, in light that fades to one side, with a shadow across both. */
function photograph(corners, table: number[], paper = [240, 238, 232]) {
  const [a, b, c, d, e, f, g, h, i] = getPerspectiveTransform(corners, SQUARE);
  const next = random(5);
  const host = generate({ ...SIZE, depth: 'u8', channels: 4, alpha: true }, (x, y, channel) => {
    if (channel === 3) return 255;
    const w = g * x + h * y + i;
    const [u, v] = [(a * x + b * y + c) / w, (d * x + e * y + f) / w];
    const inset = Math.min(u, v, 1 - u, 1 - v);
    const inked = inset > 0.12 && (v * 24) % 1 < 0.3 && Math.sin(150 * u + 40 * v) > -0.3;
    const surface = inset < 0 ? table[channel] + 4 * Math.sin(y / 3 + Math.sin(x / 40)) : paper[channel];
    const light = (1 - x / 900) * (1 - 0.3 / (1 + Math.exp((330 + x / 4 - y) / 4)));
    return Math.round((inked ? 40 : surface) * light + 6 * next());
  });
  return upload(host);
}

async function expectCorners(picture, corners, within = 0.005) {
  const page = await findPage(picture);
  expect(page).toBeDefined();
  const errors = page!.corners.map(({ x, y }, index) =>
    Math.hypot(x - corners[index].x, y - corners[index].y),
  );
  expect(Math.max(...errors)).toBeLessThan(within * DIAGONAL);
}

describe('findPage', () => {
  const TABLES = { dark: [60, 45, 35], 'pale wood': [225, 195, 140], 'light grey': [210, 212, 214] };
  it.each(Object.keys(TABLES))('finds sheets and receipts on a %s table', async (table) => {
    const next = random(table.length);
    const spread = (most: number) => most * (2 * next() - 1);
    for (let pose = 0; pose < (FULL_MATRIX ? 6 : 1); pose++) {
      const proportions = pose % 2 ? 0.35 : 0.707;
      const corners = posed({
        proportions,
        turn: spread(0.5),
        pitch: spread(0.5),
        yaw: spread(0.4),
        distance: 1.4,
      });
      const picture = photograph(corners, TABLES[table]);
      await expectCorners(picture, corners);
      picture.dispose();
    }
  });

  it('gives a corner that the picture cuts off', async () => {
    const corners = points([60, 40], [380, 90], [300, 440], [20, 400]);
    const picture = photograph(corners, TABLES.dark);
    await expectCorners(picture, corners);
    picture.dispose();
  });

  it.runIf(FULL_MATRIX)('takes grey, u16 and f32', async () => {
    const corners = posed({ turn: 0.2, pitch: -0.3 });
    const picture = photograph(corners, TABLES.dark);
    await expectCorners(cvtColor(picture, { from: 'rgba', to: 'gray' }), corners);
    await expectCorners(convertTo(picture, { depth: 'u16', scale: 257 }), corners);
    await expectCorners(convertTo(picture, { depth: 'f32', scale: 1 / 255 }), corners);
    picture.dispose();
  });

  it('finds nothing in a blank, in noise, in a pixel, or in a dark or vivid rectangle', async () => {
    const shape = { ...SIZE, depth: 'u8', channels: 4, alpha: true } as const;
    const pictures = [
      fill(context, { ...shape, value: 255 }),
      fill(context, { ...shape, width: 1, height: 1 }),
      upload(noise(shape)),
      photograph(posed({}), TABLES['pale wood'], [30, 30, 30]),
      photograph(posed({}), TABLES.dark, [230, 40, 40]),
    ];
    for (const picture of pictures) {
      expect(await findPage(picture as any)).toBeUndefined();
      picture.dispose();
    }
  });
});

describe('pageSize', () => {
  const errorOf = (pose) => {
    const { width, height } = pageSize(posed(pose), SIZE);
    return Math.abs(width / height / pose.proportions - 1);
  };

  it('is within 3% through any phone’s main lens', () => {
    const next = random(2);
    const spread = (most: number) => most * (2 * next() - 1);
    for (let trial = 0; trial < 300; trial++) {
      const [turn, pitch, yaw] = [spread(0.6), spread(0.6), spread(0.4)];
      const pose = { proportions: 0.9 + spread(0.6), lens: 26.5 + spread(2.5), turn, pitch, yaw };
      expect(errorOf(pose), JSON.stringify(pose)).toBeLessThan(0.03);
    }
  });

  it.each([15, 70])('works out a lens of %i mm where both pairs of sides converge', (lens) => {
    expect(errorOf({ proportions: 0.707, pitch: 0.6, yaw: 0.4, lens })).toBeLessThan(0.015);
  });

  it('keeps the size of a page seen from above, and shrinks no side of a tilted one', () => {
    expect(pageSize(points([10, 20], [210, 20], [210, 320], [10, 320]), SIZE)).toEqual({
      width: 200,
      height: 300,
    });
    expect(pageSize(points([80, 100], [280, 100], [340, 400], [20, 400]), SIZE).width).toBe(320);
  });

  it('refuses corners that are no page', () => {
    const refusal = (message) => failure('argument', message);
    expect(() => pageSize(SQUARE.slice(1), SIZE)).toThrow(refusal(/^pageSize: corners must be 4 points/));
    expect(() => pageSize(points([0, 0], [5, 0], [9, 0], [0, 9]), SIZE)).toThrow(refusal(/one line/));
    expect(() => pageSize(points([0, 0], [9, 0], [0, 9], [9, 9]), SIZE)).toThrow(refusal(/cross/));
    expect(() => pageSize(points([0, 0], [9, 0], [2, 2], [0, 9]), SIZE)).toThrow(refusal(/dent/));
    expect(() => pageSize(SQUARE, undefined as any)).toThrow(refusal(/picture must be/));
    expect(() => pageSize(SQUARE, { width: 0, height: 1 })).toThrow(refusal(/picture.width/));
  });
});
