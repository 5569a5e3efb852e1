import { describe, expect, it, onTestFinished } from 'vitest';
import { backgroundMOG2, explain, fill, keep, read } from 'wgcv';
import { context, newContext, tiled } from '../support/context.ts';
import {
  download,
  expectClose,
  failure,
  generate,
  noise,
  picture,
  random,
  upload,
  uploadFramed,
} from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';

/** A value that lies on a threshold may fall either way. */
const TOLERANCE = { flips: 0.002 };

/** A noisy scene that a thing and a shadow cross. Its top rows flicker among more colours than a pixel has modes. */
function video(count: number, channels: number, width = 53, height = 31) {
  const shape = { width, height, channels, depth: 'u8' };
  const still = noise(shape, 1, [30, 220]).data;
  const next = random(5);
  return Array.from({ length: count }, (_, time) =>
    generate(shape, (x, y, channel) => {
      const lit = still[(y * width + x) * channels + channel];
      const isPassing = (x + 3 * time) % width < 9;
      if (y < 8) return 32 * Math.floor(next() ** 3 * (y + 1)) + 5 * next();
      if (isPassing && y < 18) return 250 - 90 * (channel % 3);
      return (isPassing ? 0.7 : 1) * lit + 14 * (next() - 0.5);
    }),
  );
}

async function expectAsOpenCV(frames, options: any = {}, on = context) {
  const { history = 500, varThreshold = 16, detectShadows = true, learningRate = -1 } = options;
  const subtractor = new cv.BackgroundSubtractorMOG2(history, varThreshold, detectShadows);
  const labels = new Set();
  let mask, model;
  for (const [time, frame] of frames.entries()) {
    const { owner, image } = uploadFramed(frame, on);
    ({ mask, model } = backgroundMOG2(image, { ...options, model }));
    owner.dispose();
    const expected = opencv([frame], (dst, src) => subtractor.apply(src, dst, learningRate));
    expectClose(await download(mask), expected, TOLERANCE, `frame ${time}`);
    for (const label of expected.data) labels.add(label);
  }
  if (frames[0].channels % 2) {
    const background = opencv([], (dst) => subtractor.getBackgroundImage(dst));
    expectClose(await download(model.background), background, { ...TOLERANCE, within: 1 });
  }
  model.dispose();
  subtractor.delete();
  return labels;
}

it.each(FULL_MATRIX ? [1, 2, 3, 4] : [3])('matches OpenCV on %i channels', async (channels) => {
  expect(await expectAsOpenCV(video(FULL_MATRIX ? 40 : 12, channels))).toEqual(new Set([0, 127, 255]));
});

describe.runIf(FULL_MATRIX)('beyond the defaults', () => {
  it.each([
    { history: 6 },
    { history: 1 },
    { varThreshold: 5, detectShadows: false },
    { learningRate: 0 },
    { learningRate: 0.3 },
    { learningRate: 1 },
  ])('matches OpenCV with %o', async (options) => {
    await expectAsOpenCV(video(20, 3), options);
  });

  it('matches OpenCV where the model lies in bands', async () => {
    await expectAsOpenCV(video(8, 3), {}, tiled);
    await expectAsOpenCV(video(4, 3, 101, 47), {}, tiled);
  });

  it('takes its own shadow value, shadow threshold and background ratio', async () => {
    const lastLabel = async (greys, options) => {
      let mask, model;
      for (const value of greys) {
        const frame = fill(context, { width: 1, height: 1, value });
        ({ mask, model } = backgroundMOG2(frame, { ...options, model }));
      }
      const [label] = await read(mask);
      model.dispose();
      return label;
    };
    const dimmed = [200, 200, 200, 200, 200, 200, 140];
    expect(await lastLabel(dimmed, { shadowValue: 50 })).toBe(50);
    expect(await lastLabel(dimmed, { shadowThreshold: 0.8 })).toBe(255);
    expect(await lastLabel([20, 200, 200], {})).toBe(0);
    expect(await lastLabel([20, 200, 200], { backgroundRatio: 0.5 })).toBe(255);
  });

  it('goes by a picture’s colour, and learns nothing where it is transparent', async () => {
    const row = (...pixels) => upload(picture([pixels]));
    const [red, faintRed, hidden] = [
      [200, 0, 0, 255],
      [200, 0, 0, 40],
      [0, 250, 0, 0],
    ];
    const first = backgroundMOG2(row(red, red, hidden, hidden));
    const { mask, model } = backgroundMOG2(row(faintRed, hidden, red, hidden), { model: first.model });
    // A pixel's first colour counts as its own shadow, as all of a first frame does in OpenCV.
    expect([...(await read(mask))]).toEqual([0, 0, 127, 0]);
    expect([...(await read(model.background))]).toEqual([...red, ...red, ...red, 0, 0, 0, 0]);
    model.dispose();
  });
});

describe('the model', () => {
  const frameOn = (on, changes = {}) =>
    fill(on, { width: 40, height: 30, channels: 3, value: 90, ...changes });

  async function ownContext(options = {}) {
    const own = await newContext(options);
    onTestFinished(() => own.dispose());
    return own;
  }

  it('holds one frame’s memory and one step, however long the loop, and gives all back', async () => {
    const own = await ownContext();
    let { mask, model } = backgroundMOG2(frameOn(own));
    await read(mask);
    const { liveBytes } = own.stats();
    for (let time = 0; time < 30; time++) ({ mask, model } = backgroundMOG2(frameOn(own), { model }));
    expect(new Set(await read(mask))).toEqual(new Set([0]));
    expect([model.frames, explain(mask).length, own.stats().liveBytes]).toEqual([31, 1, liveBytes]);
    model.dispose();
    expect([model.disposed, own.stats().liveBytes]).toEqual([true, 0]);
  });

  it('takes its mask with it, unless that is kept or being read', async () => {
    const first = backgroundMOG2(frameOn(context));
    const [kept, pending] = [keep(first.mask), read(first.mask)];
    backgroundMOG2(frameOn(context), { model: first.model }).model.dispose();
    expect(await read(kept)).toEqual(await pending);
    await expect(read(first.mask)).rejects.toThrow(failure('disposed', /40 × 30 u8 image.*keep/));
    kept.dispose();
  });

  it('cannot be used twice, or after it is disposed', () => {
    const frame = frameOn(context);
    const first = backgroundMOG2(frame).model;
    const second = backgroundMOG2(frame, { model: first }).model;
    expect(() => backgroundMOG2(frame, { model: first })).toThrow(
      failure('disposed', /^backgroundMOG2: .*passed on/),
    );
    second.dispose();
    expect(() => backgroundMOG2(frame, { model: second })).toThrow(failure('disposed', /model was disposed/));
  });

  it('refuses other frames, and outlives the refusal', () => {
    const { model } = backgroundMOG2(frameOn(context));
    for (const changes of [{ width: 41 }, { channels: 1 }, { colorSpace: 'display-p3' }]) {
      expect(() => backgroundMOG2(frameOn(context, changes), { model })).toThrow(
        failure('argument', /frame must be like.*40 × 30, 3 channels/),
      );
    }
    expect(() => backgroundMOG2(frameOn(tiled), { model })).toThrow(failure('argument', /contexts/));
    const gone = frameOn(context);
    gone.dispose();
    expect(() => backgroundMOG2(gone, { model })).toThrow(failure('disposed'));
    expect(model.disposed).toBe(false);
    model.dispose();
  });

  it('is refused at once where it cannot fit', async () => {
    const own = await ownContext({ memoryBudget: 2 ** 24 });
    expect(() => backgroundMOG2(frameOn(own, { width: 640, height: 480 }))).toThrow(failure('memory'));
    expect(() => backgroundMOG2(frameOn(own, { width: 9000, height: 9000 }))).toThrow(
      failure('limit', /at most/),
    );
  });
});
