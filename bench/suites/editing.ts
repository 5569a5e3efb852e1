// Photo edits on a real picture. Each call is waited for, as an editor waits for a slider's step.
import {
  adjust,
  colorMix,
  convertTo,
  crop,
  cvtColor,
  denoise,
  fastNlMeansDenoising,
  guidedFilter,
  heal,
  inpaint,
  keep,
  linearMask,
  load,
  mix,
  radialMask,
  resize,
  sharpen,
  strokeMask,
  type GpuImage,
  type Stroke,
} from 'wgcv';
import type { Case, Settings, Suite } from '../page/suite.ts';
import { medianOf, passesOf, runOnce } from '../page/timing.ts';

type Photo = GpuImage<'u8' | 'f32', 4>;
type Mask = GpuImage<'u8', 1>;

interface Edit {
  readonly name: string;
  /** Makes the input from the 24 MP picture. It is not timed. */
  readonly from?: (picture: GpuImage<'u8', 4>) => GpuImage;
  readonly edit: (image: Photo) => GpuImage;
  /** The case in opencl.py. */
  readonly peer?: string;
}

const RUNS = 15;
const SIZE = { width: 6000, height: 4000 };
const HD = { width: 1920, height: 1080 };
const EVERY_CONTROL = {
  exposure: 0.3,
  contrast: 0.2,
  highlights: -0.5,
  shadows: 0.5,
  whites: 0.1,
  blacks: -0.1,
  clarity: 0.3,
  texture: 0.2,
  dehaze: 0.2,
  temperature: 0.1,
  tint: 0.1,
  saturation: 0.1,
  vibrance: 0.2,
  hue: 3,
};

function dabs(count: number, radius: number): Stroke[] {
  return Array.from({ length: count }, (_, index) => {
    const [x, y] = [(index * 937) % SIZE.width, (index * 591) % SIZE.height];
    return {
      points: [
        { x, y },
        { x: x + radius, y: y + radius / 2 },
      ],
      radius,
    };
  });
}

const hole = (image: Photo, radius: number): Mask =>
  radialMask(image, { center: { x: 2500, y: 2700 }, radius, feather: 0 });
const wire = (image: Photo): Mask =>
  strokeMask(image, {
    strokes: [
      {
        points: [
          { x: 0, y: 0 },
          { x: SIZE.width, y: SIZE.height },
        ],
        radius: 6,
      },
    ],
  });

function wholeEdit(image: Photo): Photo {
  const masks = [
    linearMask(image, { from: { x: 0, y: 0 }, to: { x: 0, y: 2000 } }),
    radialMask(image, { center: { x: 3000, y: 2000 }, radius: 900 }),
    strokeMask(image, { strokes: dabs(50, 40) }),
  ];
  return masks.reduce(
    (edited, mask) => mix(edited, adjust(edited, { exposure: -0.5, saturation: 0.2 }), mask),
    sharpen(colorMix(adjust(image, EVERY_CONTROL), { blue: { lightness: -0.3 } })),
  );
}

const EDITS: readonly Edit[] = [
  { name: 'Every adjust control', edit: (image) => adjust(image, EVERY_CONTROL) },
  { name: 'The same, the mixer, sharpen and three masked edits', edit: wholeEdit },
  {
    name: 'All that in f32',
    from: (image) => convertTo(image, { depth: 'f32', scale: 1 / 255 }),
    edit: wholeEdit,
  },
  { name: 'A mask of 2,000 strokes', edit: (image) => strokeMask(image, { strokes: dabs(2000, 40) }) },
  { name: 'denoise', edit: (image) => denoise(image) },
  { name: 'guidedFilter, radius 8', edit: (image) => guidedFilter(image, image, { radius: 8, eps: 100 }) },
  { name: 'heal, 60 px', edit: (image) => heal(image, hole(image, 30), { offset: { x: 90, y: 0 } }) },
  { name: 'heal, 500 px', edit: (image) => heal(image, hole(image, 250), { offset: { x: 600, y: 0 } }) },
  { name: 'inpaint, 60 px', edit: (image) => inpaint(image, hole(image, 30)) },
  { name: 'inpaint, 500 px', edit: (image) => inpaint(image, hole(image, 250)) },
  { name: 'inpaint, 2,000 px', edit: (image) => inpaint(image, hole(image, 1000)) },
  {
    name: 'inpaint, 200 specks',
    edit: (image) => inpaint(image, strokeMask(image, { strokes: dabs(200, 8) })),
  },
  { name: 'inpaint, a wire from corner to corner', edit: (image) => inpaint(image, wire(image)) },
  ...(['gray', 'rgb'] as const).map((to): Edit => ({
    name: `fastNlMeansDenoising, 1080p ${to}`,
    from: (image) => cvtColor(crop(image, HD), { from: 'rgba', to }),
    edit: (image) => fastNlMeansDenoising(image, { h: 10 }),
    peer: 'fastNlMeansDenoising',
  })),
];

export function editingSuite({ photos, opencl, profile }: Settings): Suite {
  if (photos.length === 0) throw new Error('--suite editing needs --photos');
  const caseOf = ({ name, from = (picture): GpuImage => picture, edit, peer }: Edit): Case => ({
    label: { name },
    async measure({ context }, row) {
      const picture = await load(context, `/photos/${photos[0]}`);
      const image = keep(from(resize(picture, SIZE))) as Photo;
      picture.dispose();
      try {
        await runOnce(() => edit(image));
        row.ms = await medianOf(RUNS, async () => {
          const result = keep(edit(image));
          await context.finish();
          result.dispose();
        });
        if (profile) row.passes = await passesOf(() => edit(image));
        const { width, height, channels } = image;
        if (opencl && peer)
          row.openClMs = await timeOpenCl({ name: peer, format: `u8c${channels}`, width, height });
      } finally {
        image.dispose();
      }
    },
  });
  return {
    title: 'Edits of a 24 MP photo, with one wait each',
    columns: { name: 'Edit', ms: 'wgcv, ms', ...(opencl && { openClMs: 'OpenCL, ms' }) },
    cases: EDITS.map(caseOf),
  };
}
