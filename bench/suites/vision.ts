// Spectra, motion, matching and shapes on two frames of a real picture. Each call is waited for, here and in vision.py.
import {
  align,
  backgroundMOG2,
  calcOpticalFlowFarneback,
  calcOpticalFlowPyrLK,
  canny,
  connectedComponentsWithStats,
  convertTo,
  cvtColor,
  dft,
  distanceTransform,
  filter2D,
  findContours,
  findHomography,
  findPage,
  getRotationMatrix2D,
  goodFeaturesToTrack,
  GpuImage,
  grain,
  houghLines,
  keep,
  kmeans,
  load,
  matchDescriptors,
  matchTemplate,
  crop,
  merge,
  mergeMertens,
  multiply,
  orb,
  phaseCorrelate,
  quantize,
  read,
  resize,
  stereoBM,
  threshold,
  warpAffine,
  type Context,
  type Foreground,
} from 'wgcv';
import type { Case, Row, Settings, Suite } from '../page/suite.ts';
import { geometricMean, medianOf, passesOf, type Call } from '../page/timing.ts';

type Pair<Image> = readonly [Image, Image];

interface Scene {
  readonly color: Pair<GpuImage<'u8', 3>>;
  readonly grey: Pair<GpuImage<'u8', 1>>;
  /** Computes an input before the timing starts, and frees it afterwards. */
  readonly resident: <Image extends GpuImage>(image: Image) => Image;
  readonly afterwards: (cleanUp: () => void) => void;
}

const RUNS = 15;
const HD = { width: 1920, height: 1080 };
const PHOTO = { width: 6000, height: 4000 };

const floats = (grey: GpuImage<'u8', 1>): GpuImage<'f32', 1> => convertTo(grey, { depth: 'f32' });
const maskOf = ({ grey, resident }: Scene): GpuImage<'u8', 1> =>
  resident(threshold(grey[0], { thresh: 'otsu' }));
const featuresOf = ({ grey }: Scene): Promise<Awaited<ReturnType<typeof orb>>[]> =>
  Promise.all(grey.map((frame) => orb(frame, { maxFeatures: 5000 })));
const enlarged = ({ color, resident }: Scene): GpuImage<'u8', 3>[] =>
  color.map((frame) => resident(resize(frame, PHOTO)));

/** For each case, what prepares its inputs and gives the call. vision.py has the same names. */
const CASES: Record<string, (scene: Scene) => Call | Promise<Call>> = {
  'dft, 2048 × 2048 complex'({ grey, resident }) {
    const planes = grey.map((frame) => floats(resize(frame, { width: 2048, height: 2048 })));
    const signal = resident(merge(planes) as GpuImage<'f32', 2>);
    return () => dft(signal);
  },
  phaseCorrelate({ grey, resident }) {
    const [a, b] = grey.map((frame) => resident(floats(frame)));
    return () => phaseCorrelate(a, b);
  },
  'matchTemplate, 64 × 64'({ grey, resident }) {
    const template = resident(crop(grey[1], { x: 900, y: 500, width: 64, height: 64 }));
    return () => matchTemplate(grey[0], template, { method: 'ccoeff', normed: true });
  },
  'filter2D, 63 × 63'({ grey }) {
    const isInDisc = (index: number): boolean =>
      Math.hypot((index % 63) - 31, Math.floor(index / 63) - 31) < 31;
    const kernel = Float32Array.from({ length: 63 * 63 }, (_, index) => Number(isInDisc(index)) / 3000);
    return () => filter2D(grey[0], { kernel });
  },
  Farneback:
    ({ grey }) =>
    () =>
      calcOpticalFlowFarneback(...grey),
  async 'Lucas-Kanade, 2000 points'({ grey }) {
    const points = await goodFeaturesToTrack(grey[0], {
      maxCorners: 2000,
      qualityLevel: 0.001,
      minDistance: 5,
    });
    return () => calcOpticalFlowPyrLK(...grey, { points });
  },
  'MOG2, colour'({ color, afterwards }) {
    let last: Foreground | undefined;
    let frame = 0;
    afterwards(() => last?.model.dispose());
    return () => (last = backgroundMOG2(color[frame++ % 2], { model: last?.model })).mask;
  },
  'stereoBM, 128 disparities':
    ({ grey }) =>
    () =>
      stereoBM(...grey, { numDisparities: 128, blockSize: 21 }),
  'orb, 5000 features':
    ({ grey }) =>
    () =>
      orb(grey[0], { maxFeatures: 5000 }),
  async 'matchDescriptors, 5000 × 5000'(scene) {
    const [a, b] = await featuresOf(scene);
    return () => matchDescriptors(a.descriptors, b.descriptors);
  },
  async 'findHomography, 5000 matches'(scene) {
    const [a, b] = await featuresOf(scene);
    const matches = await matchDescriptors(a.descriptors, b.descriptors);
    const from = matches.map(({ query }) => a.keypoints[query]);
    const to = matches.map(({ train }) => b.keypoints[train]);
    return () => findHomography(from, to);
  },
  houghLines({ grey, resident }) {
    const edges = resident(canny(grey[0], { low: 50, high: 150 }));
    return () => houghLines(edges, { threshold: 200 });
  },
  findContours(scene) {
    const mask = maskOf(scene);
    return () => findContours(mask, { mode: 'list' });
  },
  connectedComponentsWithStats(scene) {
    const mask = maskOf(scene);
    return async () => (await connectedComponentsWithStats(mask)).labels.dispose();
  },
  distanceTransform(scene) {
    const mask = maskOf(scene);
    return () => distanceTransform(mask);
  },
  'kmeans, 8 colours':
    ({ color }) =>
    () =>
      kmeans(color[0], { k: 8, iterations: 10 }),
  async 'quantize, 16 colours'({ color }) {
    const { centers } = await kmeans(color[0], { k: 16 });
    return () => quantize(color[0], { colors: centers });
  },
  'mergeMertens, 3 shots'({ color, resident }) {
    const shots = [0.5, 1, 2].map((gain) => resident(multiply(color[0], gain)));
    return () => mergeMertens(shots);
  },
  'align, 24 MP'(scene) {
    const [reference, image] = enlarged(scene);
    return () => align(image, reference);
  },
  'findPage, 24 MP'(scene) {
    const [picture] = enlarged(scene);
    return () => findPage(picture);
  },
};

/** A picture, and the same a little moved and turned, each with its own noise. */
async function sceneOf(context: Context, photo: string, cleanUps: (() => void)[]): Promise<Scene> {
  const afterwards = (cleanUp: () => void): void => void cleanUps.push(cleanUp);
  const resident = <Image extends GpuImage>(image: Image): Image => {
    const kept = keep(image) as Image;
    afterwards(() => kept.dispose());
    return kept;
  };
  const picture = await load(context, `/photos/${photo}`);
  afterwards(() => picture.dispose());
  const still = resize(cvtColor(picture, { from: 'rgba', to: 'rgb' }), { ...HD, fit: 'cover' });
  const matrix = getRotationMatrix2D({ center: { x: 0, y: 0 }, angle: 0.3, scale: 1 });
  const frames = [still, warpAffine(still, { matrix, border: 'reflect' })];
  const [first, second] = frames.map((frame, seed) => resident(grain(frame, { amount: 0.2, size: 1, seed })));
  const greyOf = (frame: GpuImage<'u8', 3>): GpuImage<'u8', 1> =>
    resident(cvtColor(frame, { from: 'rgb', to: 'gray' }));
  return { color: [first, second], grey: [greyOf(first), greyOf(second)], resident, afterwards };
}

function summarise(rows: Row[]): string {
  const ratios = rows.flatMap(({ speedUp }) => (speedUp ? [Number(speedUp)] : []));
  if (ratios.length === 0) return '';
  return `The geometric mean of the ${ratios.length} speed-ups is ${geometricMean(ratios).toFixed(1)}.`;
}

export function visionSuite({ photos, opencl, profile }: Settings): Suite {
  if (photos.length === 0) throw new Error('--suite vision needs --photos');
  let peerHasFrames = false;
  const caseOf = ([name, prepare]: [string, (typeof CASES)[string]]): Case => ({
    label: { name },
    async measure({ context }, row) {
      const cleanUps: (() => void)[] = [];
      try {
        const scene = await sceneOf(context, photos[0], cleanUps);
        const call = await prepare(scene);
        row.ms = await medianOf(RUNS, async () => {
          const result = await call();
          if (!(result instanceof GpuImage)) return;
          const kept = keep(result);
          await context.finish();
          kept.dispose();
        });
        if (profile) row.passes = await passesOf(call);
        if (!opencl) return;
        const frames = peerHasFrames ? undefined : (await read(scene.color)).map((bytes) => bytes.toBase64());
        const peer = await timeOpenCl<{ cpuMs: number; openClMs: number }>({
          ...HD,
          name,
          suite: 'vision',
          frames,
        });
        peerHasFrames = true;
        if (peer) Object.assign(row, peer, { speedUp: Math.min(peer.cpuMs, peer.openClMs) / Number(row.ms) });
      } finally {
        for (const cleanUp of cleanUps) cleanUp();
      }
    },
  });
  const peerColumns = {
    cpuMs: 'OpenCV on the CPU, ms',
    openClMs: 'OpenCL, ms',
    speedUp: 'Speed-up over the quicker',
  };
  return {
    title: 'Calls on 1920 × 1080 frames, with one wait each',
    columns: { name: 'Call', ms: 'wgcv, ms', ...(opencl && peerColumns) },
    cases: Object.entries(CASES).map(caseOf),
    summarise,
  };
}
