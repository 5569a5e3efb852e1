import {
  composite,
  getPerspectiveTransform,
  keep,
  load,
  warpPerspective,
  type Context,
  type Size,
} from 'wgcv';
import { inPixels, insetCorners, type Corners } from './corners.ts';
import type { Picture } from './scan.ts';

type Brush = OffscreenCanvasRenderingContext2D;

const DESK: Size = { width: 1200, height: 1320 };
const SHEET: Size = { width: 884, height: 1016 };
const MARGIN = 76;
const BLEED = 5;

export const SAMPLE_CORNERS: Corners = [
  { x: 0.27, y: 0.09 },
  { x: 0.82, y: 0.15 },
  { x: 0.84, y: 0.92 },
  { x: 0.11, y: 0.83 },
];

const PARAGRAPHS = [
  'A page photographed on a desk is never quite square, and the light is never quite even. Here the far edge is shorter than the near one, and a shadow falls across the print.',
  'Four corners are enough to undo the slant. To undo the shadow, work out how the paper would look with nothing on it, and divide the picture by that. What remains is the ink.',
];
const LAST_PARAGRAPH =
  'Drag a corner and watch the flat page follow. Then open a photo of your own: a receipt, a letter or a whiteboard. It never leaves this browser.';

function painted(size: Size, paint: (brush: Brush) => void): OffscreenCanvas {
  const canvas = new OffscreenCanvas(size.width, size.height);
  paint(canvas.getContext('2d', { willReadFrequently: true })!);
  return canvas;
}

/** Returns the baseline for the next paragraph. */
function printParagraph(brush: Brush, text: string, baseline: number): number {
  let [x, y] = [MARGIN, baseline];
  for (const word of text.split(' ')) {
    if (x + brush.measureText(word).width > SHEET.width - MARGIN) [x, y] = [MARGIN, y + 40];
    brush.fillText(word, x, y);
    x += brush.measureText(`${word} `).width;
  }
  return y + 64;
}

function paintSheet(brush: Brush): void {
  const column = SHEET.width - 2 * MARGIN;
  brush.fillStyle = '#f3eee2';
  brush.fillRect(0, 0, SHEET.width, SHEET.height);
  brush.fillStyle = '#1f3f7a';
  brush.font = 'bold 60px Georgia, serif';
  brush.fillText('Notes on flat paper', MARGIN, 136, column);
  brush.fillRect(MARGIN, 164, column, 4);

  brush.fillStyle = '#26241f';
  brush.font = '27px Georgia, serif';
  const chartTop = PARAGRAPHS.reduce((y, text) => printParagraph(brush, text, y), 228);
  const axis = chartTop + 180;
  brush.fillRect(MARGIN, axis, column, 3);
  printParagraph(brush, LAST_PARAGRAPH, axis + 64);

  const bars = 16;
  for (let bar = 0; bar < bars; bar++) {
    const height = 45 + 8 * bar + 28 * Math.sin(bar * 0.9);
    brush.fillStyle = bar % 2 ? '#1f3f7a' : '#b5402a';
    brush.fillRect(MARGIN + ((bar + 0.25) * column) / bars, axis - height, 20, height);
  }
}

function paintDesk(brush: Brush): void {
  brush.fillStyle = '#80593a';
  brush.fillRect(0, 0, DESK.width, DESK.height);
  for (let y = -200; y < DESK.height; y += 5) {
    const grain = Math.sin(y * y);
    brush.strokeStyle = grain > 0 ? `rgb(40 20 5 / ${0.3 * grain})` : `rgb(220 170 115 / ${-0.2 * grain})`;
    brush.beginPath();
    brush.moveTo(0, y + 200);
    brush.bezierCurveTo(400, y + 110 + 20 * Math.sin(y / 90), 800, y + 110, DESK.width, y);
    brush.stroke();
  }
  brush.beginPath();
  for (const { x, y } of inPixels(SAMPLE_CORNERS, DESK)) brush.lineTo(x, y);
  Object.assign(brush, { shadowColor: '#000a', shadowBlur: 24, shadowOffsetY: 10 });
  brush.fill();
}

function paintShadow(brush: Brush): void {
  const fade = brush.createLinearGradient(200, 0, 900, DESK.height);
  const stops = [
    [0, 0],
    [0.36, 0.08],
    [0.43, 0.46],
    [0.58, 0.5],
    [0.68, 0.16],
    [1, 0.28],
  ];
  for (const [offset, opacity] of stops) fade.addColorStop(offset, `rgb(12 14 30 / ${opacity})`);
  brush.fillStyle = fade;
  brush.fillRect(0, 0, DESK.width, DESK.height);
}

/** A printed page on a desk, at a slant and partly in shadow. */
export async function createSamplePage(context: Context): Promise<Picture> {
  const layers = [painted(DESK, paintDesk), painted(SHEET, paintSheet), painted(DESK, paintShadow)];
  const [desk, sheet, shadow] = await Promise.all(layers.map((layer) => load(context, layer)));
  // The paper reaches a little past the corners, so that no desk shows along the edges of the scan.
  const withinSheet = inPixels(insetCorners(BLEED / SHEET.width), SHEET);
  const matrix = getPerspectiveTransform(withinSheet, inPixels(SAMPLE_CORNERS, DESK));
  const slanted = warpPerspective(sheet, { matrix, ...DESK });
  const sample = keep(desk.pipe(composite, slanted).pipe(composite, shadow));
  for (const layer of [desk, sheet, shadow]) layer.dispose();
  return sample;
}
