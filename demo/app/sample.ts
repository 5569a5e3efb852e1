type Brush = OffscreenCanvasRenderingContext2D;
type Random = () => number;

const WIDTH = 1500;
const HEIGHT = 1000;
const SHORE = 620;
const SUN = { x: 960, y: 385 };

/** From far to near: the ridge's mean height, how jagged it is, and its colour at the top and in the mist. */
const RANGES = [
  { y: 430, relief: 230, top: '#8a6f9f', mist: '#f3b095' },
  { y: 490, relief: 190, top: '#5c548a', mist: '#cf8f96' },
  { y: 545, relief: 110, top: '#373f6b', mist: '#8d6d8e' },
];

/** A mountain lake at sunset, the same on every visit. */
export function paintSample(): ImageData {
  const brush = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d', { willReadFrequently: true })!;
  const random = seeded(11);
  paintSky(brush, random);
  paintHills(brush, random);
  paintLake(brush, random);
  paintBank(brush, random);
  return brush.getImageData(0, 0, WIDTH, HEIGHT);
}

function paintSky(brush: Brush, random: Random): void {
  brush.fillStyle = fade(brush, 0, SHORE, ['#1d3268', '#5a63a5', '#e0909a', '#ffc98a', '#ffe3a6']);
  brush.fillRect(0, 0, WIDTH, SHORE);
  for (let star = 0; star < 220; star++) {
    const y = random() * 190;
    brush.fillStyle = `rgb(255 255 255 / ${random() * (1 - y / 190)})`;
    brush.fillRect(random() * WIDTH, y, 1.6, 1.6);
  }
  glow(brush, SUN.x, SUN.y, 620, 380, '255 214 150', 0.75);
  for (let cloud = 0; cloud < 16; cloud++) {
    const [x, y] = [random() * WIDTH, 110 + random() * 230];
    for (let wisp = 0; wisp < 22; wisp++) {
      const [dx, dy] = [(random() - 0.5) * 340, (random() - 0.5) * 38];
      glow(
        brush,
        x + dx,
        y + dy,
        40 + random() * 110,
        3 + random() * 9,
        dy > -4 ? '255 208 178' : '128 102 152',
        0.34,
      );
    }
  }
  glow(brush, SUN.x, SUN.y, 130, 130, '255 246 214', 1);
  brush.fillStyle = '#fffbea';
  brush.beginPath();
  brush.arc(SUN.x, SUN.y, 36, 0, 2 * Math.PI);
  brush.fill();
}

function paintHills(brush: Brush, random: Random): void {
  for (const { y, relief, top, mist } of RANGES) {
    const heights = ridge(random, relief);
    brush.fillStyle = fade(brush, y - relief / 2, SHORE + 30, [top, mist]);
    brush.beginPath();
    heights.forEach((height, index) => {
      const x = (index * WIDTH) / (heights.length - 1);
      // A valley under the sun keeps it in view.
      const valley = Math.exp(-(((x - SUN.x) / 330) ** 2));
      brush.lineTo(x, y + 20 * valley - (height + relief * 0.4) * (1 - valley * 0.8));
    });
    brush.lineTo(WIDTH, SHORE);
    brush.lineTo(0, SHORE);
    brush.fill();
  }
  brush.fillStyle = '#222c4b';
  for (let x = 0; x < WIDTH; x += 1 + random() * 5) {
    paintPine(brush, random, x, SHORE + 2, (10 + Math.abs(x - SUN.x) / 16) * (0.5 + random() * 0.7));
  }
}

function paintLake(brush: Brush, random: Random): void {
  const land = brush.getImageData(0, 0, WIDTH, SHORE);
  for (let depth = 0; depth < HEIGHT - SHORE; depth++) {
    const ripple = Math.round((Math.sin(depth ** 0.8) + random() * 2 - 1) * (1 + depth / 32));
    const mirrored = SHORE - 1 - depth;
    // The unshifted row fills the gap that the shifted one leaves at the edge.
    for (const shift of [0, ripple]) brush.putImageData(land, shift, 2 * depth + 1, 0, mirrored, WIDTH, 1);
  }
  brush.fillStyle = fade(brush, SHORE, HEIGHT, ['#2b4a7a30', '#122a52b0']);
  brush.fillRect(0, SHORE, WIDTH, HEIGHT - SHORE);
  for (let glint = 0; glint < 700; glint++) {
    const depth = random() * (HEIGHT - SHORE);
    const x = SUN.x + (random() - random()) * (30 + depth * 0.5);
    brush.fillStyle = `rgb(255 230 180 / ${random() * 0.55})`;
    brush.fillRect(x - 10, SHORE + 8 + depth, 4 + random() * (10 + depth / 12), 1.2);
  }
}

function paintBank(brush: Brush, random: Random): void {
  const ground = (x: number): number => 880 + (x / 640) ** 2 * 125;
  brush.fillStyle = brush.strokeStyle = '#0d1726';
  for (let x = 0; x < 680; x += 2) {
    brush.fillRect(x, ground(x), 2, HEIGHT);
    brush.beginPath();
    brush.moveTo(x, ground(x) + 2);
    brush.quadraticCurveTo(x, ground(x) - 16, x + random() * 26 - 10, ground(x) - 8 - random() ** 3 * 55);
    brush.stroke();
  }
  for (const [x, height] of [
    [40, 520],
    [165, 660],
    [290, 400],
  ])
    paintPine(brush, random, x, ground(x) + 6, height);
}

function paintPine(brush: Brush, random: Random, x: number, foot: number, height: number): void {
  const trunk = 0.5 + height / 110;
  const triangle = (...corners: [number, number][]): void => {
    brush.beginPath();
    for (const corner of corners) brush.lineTo(...corner);
    brush.fill();
  };
  triangle([x - trunk, foot], [x, foot - height], [x + trunk, foot]);
  for (let down = 2; down < height * 0.9; down += 2.5) {
    const y = foot - height + down;
    for (const side of [-1, 1]) {
      const reach = 1 + down * (0.06 + random() * 0.17);
      triangle([x, y - 3], [x + side * reach, y + reach * (0.2 + random() * 0.35)], [x, y + 3 + reach / 14]);
    }
  }
}

/** Heights by midpoint displacement. */
function ridge(random: Random, relief: number): number[] {
  let heights = [0, 0, 0, 0, 0];
  for (let spread = relief; heights.length < WIDTH / 2; spread *= 0.53) {
    heights = heights.flatMap((height, index, all) =>
      index ? [(all[index - 1] + height) / 2 + (random() - 0.5) * spread, height] : [height],
    );
  }
  return heights;
}

function glow(
  brush: Brush,
  x: number,
  y: number,
  radiusX: number,
  radiusY: number,
  rgb: string,
  opacity: number,
): void {
  const gradient = brush.createRadialGradient(0, 0, 0, 0, 0, 1);
  gradient.addColorStop(0, `rgb(${rgb} / ${opacity})`);
  gradient.addColorStop(1, `rgb(${rgb} / 0)`);
  brush.setTransform(radiusX, 0, 0, radiusY, x, y);
  brush.fillStyle = gradient;
  brush.fillRect(-1, -1, 2, 2);
  brush.resetTransform();
}

function fade(brush: Brush, top: number, bottom: number, colors: string[]): CanvasGradient {
  const gradient = brush.createLinearGradient(0, top, 0, bottom);
  colors.forEach((color, index) => gradient.addColorStop(index / (colors.length - 1), color));
  return gradient;
}

function seeded(seed: number): Random {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
