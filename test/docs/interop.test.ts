import { expect } from 'vitest';
import { fromArray, fromBuffer, fromTexture, gaussianBlur, read, toBuffer, toTexture } from 'wgcv';
import examples from '../../docs/interop.md?examples';
import { gpu, photo } from '../support/doc-scope.ts';
import { testExamples } from '../support/docs.ts';

testExamples(examples, {
  async 'Joining a renderer'({ context, frost }) {
    const [scene, backdrop] = [await toTexture(photo), await toTexture(photo)];
    await frost(scene, backdrop);
    expect(await read(fromTexture(gpu, backdrop))).toEqual(await read(gaussianBlur(photo, { sigma: 4 })));
    context.dispose();
  },
  async Buffers({ smoothTerrain }) {
    const size = { width: 3, height: 3 };
    const peak = fromArray(gpu, Float32Array.of(0, 0, 0, 0, 9, 0, 0, 0, 0), size);
    const vertices = await smoothTerrain(gpu, await toBuffer(peak), 3);
    expect(vertices.usage & GPUBufferUsage.VERTEX).toBe(GPUBufferUsage.VERTEX);
    expect([...(await read(fromBuffer(gpu, vertices, { ...size, depth: 'f32' })))]).toEqual(
      [4, 2, 4, 2, 1, 2, 4, 2, 4].map((height) => expect.closeTo(height, 5)),
    );
  },
});
