import { describe, expect, it } from 'vitest';
import { calcOpticalFlowFarneback, crop, fill, read } from 'wgcv';
import { context, tiled } from '../support/context.ts';
import { download, expectClose, failure, generate, upload, uploadFramed } from '../support/host.ts';
import { cropHost, opencv } from '../support/mat.ts';
import { scene, swirl } from '../support/motion.ts';
import { cv } from '../support/opencv.ts';
import { planOn } from '../support/planning.ts';
import { FULL_MATRIX } from '../support/platform.ts';

const TOLERANCE = { within: 1e-3 };
const USE_INITIAL_FLOW = 4;
const GAUSSIAN = 256;

function reference(prev, next, options: any = {}) {
  const { pyrScale = 0.5, levels = 3, winSize = 15, iterations = 3, polyN = 5, polySigma = 1.2 } = options;
  const flags = (options.gaussian ? GAUSSIAN : 0) + (options.initialFlow ? USE_INITIAL_FLOW : 0);
  return opencv([prev, next, options.initialFlow ?? prev], (flow, a, b, initial) => {
    if (options.initialFlow) initial.copyTo(flow);
    cv.calcOpticalFlowFarneback(a, b, flow, pyrScale, levels, winSize, iterations, polyN, polySigma, flags);
  });
}

const pair = (width, height, flow = swirl) => [scene(width, height), scene(width, height, flow)];
const flowOf = ([prev, next], options = {}, on = context) =>
  calcOpticalFlowFarneback(uploadFramed(prev, on).image, uploadFramed(next, on, 5, 1).image, options);

const frames = FULL_MATRIX ? pair(157, 133) : pair(75, 67);

it('matches OpenCV, and gives the same bits each time', async () => {
  const flow = await download(flowOf(frames));
  expectClose(flow, reference(frames[0], frames[1]), TOLERANCE);
  expectClose(await download(flowOf(frames)), flow);
});

describe.runIf(FULL_MATRIX)('beyond the defaults', () => {
  it.each([
    { pyrScale: 0.75, levels: 9 },
    { pyrScale: 0.3, iterations: 2 },
    { levels: 0, iterations: 1 },
    { winSize: 8 },
    { winSize: 101, levels: 1 },
    { winSize: 21, gaussian: true },
    { polyN: 7, polySigma: 1.5 },
    { polyN: 15, polySigma: 0 },
    { polyN: 1, polySigma: 0.5 },
  ])('matches OpenCV with %o', async (options) => {
    expectClose(await download(flowOf(frames, options)), reference(frames[0], frames[1], options), TOLERANCE);
  });

  it('starts from a given flow', async () => {
    const initialFlow = generate(
      { ...frames[0], channels: 2, depth: 'f32' },
      (x, y, axis) => swirl(x, y)[axis],
    );
    const options = { levels: 1, iterations: 1 };
    const flow = await download(flowOf(frames, { ...options, initialFlow: upload(initialFlow) }));
    expectClose(flow, reference(frames[0], frames[1], { ...options, initialFlow }), TOLERANCE);
  });

  it.each([
    [1, 1],
    [11, 40],
    [200, 10],
  ])('matches OpenCV at %i × %i', async (width, height) => {
    const small = pair(width, height);
    expectClose(await download(flowOf(small)), reference(small[0], small[1]), TOLERANCE);
  });

  it('finds a known shift, and none between blank frames', async () => {
    const flow = flowOf(pair(157, 133, () => [4.5, -3.25]));
    const middle = await download(crop(flow, { x: 30, y: 30, width: 90, height: 70 }));
    expectClose(
      middle,
      generate(middle, (_x, _y, axis) => [4.5, -3.25][axis]),
      { within: 0.2 },
    );

    const blank = fill(context, { width: 70, height: 66, value: 200 });
    expect(Math.max(...(await read(calcOpticalFlowFarneback(blank, blank))).map(Math.abs))).toBeLessThan(
      1e-6,
    );
  });

  it('is the same in tiles and in part, where the flow reaches past their margins', async () => {
    const fast = pair(157, 133, () => [9, -7]);
    const options = { winSize: 7, iterations: 2 };
    const whole = await download(flowOf(fast, options));
    expectClose(await download(flowOf(fast, options, tiled)), whole, TOLERANCE);
    const part = await download(crop(flowOf(fast, options), { x: 61, y: 50, width: 20, height: 9 }));
    expectClose(part, cropHost(whole, 61, 50, 20, 9), TOLERANCE);
  });

  it('plans 24 MP within the working set, and refuses what cannot be bound', async () => {
    const still = (image) => calcOpticalFlowFarneback(image, image);
    const { workingBytes } = await planOn({ width: 6000, height: 4000, channels: 1 }, still);
    expect(workingBytes).toBeLessThan(320 * 2 ** 20);
    await expect(
      planOn({ width: 14000, height: 9000, channels: 1 }, still, { memoryBudget: 2 ** 33 }),
    ).rejects.toThrow(failure('limit', /would work/));
  });
});

it('refuses frames that differ, and a pyramid that does not shrink', () => {
  const [a, b] = [40, 41].map((width) => fill(context, { width, height: 40 }));
  expect(() => calcOpticalFlowFarneback(a, b)).toThrow(failure('argument', /next must be of the same size/));
  expect(() => calcOpticalFlowFarneback(a, a, { pyrScale: 1 })).toThrow(failure('argument', /pyrScale/));
  expect(() => calcOpticalFlowFarneback(a, a, { initialFlow: a })).toThrow(
    failure('unsupported', /initialFlow/),
  );
});
