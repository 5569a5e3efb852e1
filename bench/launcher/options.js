import { basename } from 'node:path';
import { parseArgs } from 'node:util';

export const USAGE = `npm run bench -- [options]

  --suite a,b      ops (default), files, jobs, editing, vision, roundtrip, transfer, ratios, scale, registry, compile
  --filter REGEX   only the cases whose name matches
  --size WxH       the image size; 4000x3000 by default
  --input KIND     noise (default) or photo
  --profile        list each case's passes under its row
  --out FILE       also write the results as JSON
  --timeout S      give up on a case after this many seconds; 40 by default
  --stop-after S   start no further case after this many seconds
  --software       run on SwiftShader, whose times mean nothing

files, editing and vision
  --photos A,B     the JPEGs to open and save; the last two take the first

ops and jobs
  --no-peer        do not time opencv.js; check results on a small image
  --opencl         also time OpenCV's OpenCL, through python3 (or $PYTHON) with cv2.
                   In any suite its open context keeps an NVIDIA card from idling

registry
  --sizes WxH,...  64x64,1920x1080,4000x3000 by default, or --size if that is given
  --formats a,b    such as u8c1,u8c3,u8c4,picture,opaque,u16c4,f32c4,f32c1; for compile too
  --crop           run on unaligned crops
  --breadth        three sizes and five formats, whole and cropped, on noise and on a photo
  --jobs N         compile in N browsers at once, which take turns to be timed
  --quick          time each case once, by GPU timestamps`;

const BREADTH = { sizes: '6001x4001,1920x1080,256x256', formats: 'u8c1,u8c3,u8c4,u16c4,f32c4' };

/** @param {string} text */
export function parseSize(text) {
  const match = /^([1-9]\d*)x([1-9]\d*)$/.exec(text);
  if (!match) throw new Error(`A size must look like 4000x3000, got '${text}'`);
  return { width: Number(match[1]), height: Number(match[2]) };
}

export function parseOptions() {
  const text = /** @type {const} */ ({ type: 'string' });
  const flag = /** @type {const} */ ({ type: 'boolean', default: false });
  const { values } = parseArgs({
    options: {
      suite: text,
      filter: text,
      size: text,
      sizes: text,
      formats: text,
      input: text,
      photos: text,
      out: text,
      timeout: text,
      jobs: text,
      'stop-after': text,
      breadth: flag,
      quick: flag,
      help: flag,
      profile: flag,
      software: flag,
      opencl: flag,
      crop: flag,
      'no-peer': flag,
    },
  });
  const {
    breadth,
    quick,
    jobs = '1',
    'stop-after': stopAfter = 'Infinity',
    suite = breadth ? 'registry' : 'ops',
    filter = '',
    input = 'noise',
    timeout = '40',
    profile,
    software,
    opencl,
    crop,
  } = values;
  if (input !== 'noise' && input !== 'photo')
    throw new Error(`--input must be noise or photo, got '${input}'`);
  for (const [name, value] of Object.entries({ timeout, 'stop-after': stopAfter })) {
    if (!(Number(value) > 0)) throw new Error(`--${name} must be a number of seconds, got '${value}'`);
  }
  if (!/^[1-9]\d*$/.test(jobs)) throw new Error(`--jobs must be a whole number from 1, got '${jobs}'`);
  const usual = breadth ? BREADTH : { sizes: values.size ?? '64x64,1920x1080,4000x3000', formats: undefined };
  const photoPaths = values.photos?.split(',') ?? [];
  /** @type {import('../page/suite.ts').Settings} */
  const settings = {
    filter: new RegExp(filter).source,
    size: parseSize(values.size ?? '4000x3000'),
    sizes: (values.sizes ?? usual.sizes).split(',').map(parseSize),
    formats: (values.formats ?? usual.formats)?.split(','),
    jobs: Number(jobs),
    breadth,
    quick,
    peer: !values['no-peer'],
    input,
    photos: photoPaths.map((path) => basename(path)),
    profile,
    software,
    opencl,
    crop,
  };
  return {
    help: values.help,
    suites: suite.split(','),
    out: values.out,
    photoPaths,
    stopAfterMs: 1000 * Number(stopAfter),
    timeoutMs: 1000 * Number(timeout),
    settings,
  };
}
