import { describe, expect, it } from 'vitest';
import { align, convertTo, cvtColor, fill, paste, resize } from 'wgcv';
import { invertPerspective } from '../../src/ops/geometry/perspective-matrix.ts';
import { context } from '../support/context.ts';
import { expectNothingHeld, testContext } from '../support/faults.ts';
import { noise, upload } from '../support/host.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { disagreement, pose, SAME_PLACE, shot } from '../support/views.ts';

const reference = upload(shot(SAME_PLACE, { noise: 3 }));
const HAND_HELD = pose({ degrees: 2, zoom: 1.01, x: 7.3, y: -4.6, tilt: 3e-5 });

async function expectAligned(image, matrix, fixed = reference) {
  const found = await align(image, fixed);
  expect(found).toBeDefined();
  expect(disagreement(found, invertPerspective(matrix), image.width, image.height)).toBeLessThan(0.3);
  return found;
}

it('aligns a shot that is two stops darker, with the same result each time', async () => {
  const dark = upload(shot(HAND_HELD, { gain: 1 / 4, noise: 3 }));
  expect(await expectAligned(dark, HAND_HELD)).toEqual(await align(dark, reference));
});

describe.runIf(FULL_MATRIX)('align', () => {
  it.each([1 / 16, 4])('aligns a shot with %f times the light', async (gain) => {
    await expectAligned(upload(shot(HAND_HELD, { gain, noise: 3 })), HAND_HELD);
  });

  it('aligns a shot on its side, of another size and format', async () => {
    const matrix = pose({ degrees: 88, x: -40, y: 40 });
    const picture = cvtColor(upload(shot(matrix, { width: 240, height: 320 })), { from: 'gray', to: 'rgba' });
    await expectAligned(convertTo(picture, { depth: 'f32' }), matrix);
  });

  it('ignores something that has moved in', async () => {
    const intruder = upload(shot(SAME_PLACE, { width: 90, height: 110, seed: 2 }));
    await expectAligned(paste(upload(shot(HAND_HELD)), intruder, { x: 120, y: 60 }), HAND_HELD);
  });

  it('refines at full size, though the shots are disposed at once', async () => {
    const [matrix, size] = [pose({ degrees: 0.4, x: 11.2, y: 3.7 }), { width: 1500, height: 300, noise: 3 }];
    const own = await testContext();
    const shots = [shot(matrix, { ...size, gain: 1 / 2 }), shot(SAME_PLACE, size)].map((host) =>
      upload(host, own),
    );
    const pending = expectAligned(shots[0], matrix, shots[1]);
    for (const each of shots) each.dispose();
    await pending;
    await expectNothingHeld(own);
  });

  it('gives undefined for another scene, for noise and for a blank', async () => {
    const grain = upload(noise({ width: 320, height: 240, channels: 1, depth: 'u8' }));
    const others = [upload(shot(SAME_PLACE, { seed: 5 })), grain, fill(context, { width: 320, height: 240 })];
    for (const other of [...others, resize(reference, { width: 16 })])
      expect(await align(other, reference)).toBeUndefined();
  });
});
