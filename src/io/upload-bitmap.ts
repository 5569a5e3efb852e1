import type { ColorSpace } from '../core/format.ts';
import type { Outcome } from '../gpu/commands.ts';
import type { Context } from '../gpu/context.ts';
import { blockOf } from '../gpu/store.ts';
import { TEXTURE_COPY_DST, TEXTURE_COPY_SRC, TEXTURE_RENDER } from '../gpu/usage.ts';
import { bandRect, type Surface } from '../plan/surface.ts';

/** Bounds the temporary texture, while a 12 MP photo still takes one copy. */
const TILE_BYTES = 2 ** 26;

/** Copies a bitmap, through a texture and in tiles, into a surface whose rows are aligned for that. */
export function uploadBitmap(
  { engine: { commands, pool }, info }: Context,
  source: ImageBitmap,
  colorSpace: ColorSpace,
  surface: Surface,
  outcome: Outcome,
): void {
  const largest = info.limits.maxTextureDimension2D;
  const columns = Math.min(source.width, largest);
  const rowBytes = columns * 4;
  const room = Math.max(1, Math.floor(Math.min(TILE_BYTES, pool.available) / rowBytes));
  const rows = Math.min(surface.bandRows, largest, room);
  const usage = TEXTURE_COPY_SRC | TEXTURE_COPY_DST | TEXTURE_RENDER;
  pool.lend(rows * rowBytes);
  const texture = commands.allocate(rows * rowBytes, (device) =>
    device.createTexture({ size: [columns, rows], format: 'rgba8unorm', usage }),
  );
  try {
    surface.bands.forEach((band, index) => {
      const { y, width, height } = bandRect(surface, index);
      for (let row = 0; row < height; row += rows) {
        for (let x = 0; x < width; x += columns) {
          const size = [Math.min(columns, width - x), Math.min(rows, height - row)];
          commands.direct(outcome, ({ queue }) =>
            queue.copyExternalImageToTexture({ source, origin: [x, y + row] }, { texture, colorSpace }, size),
          );
          const { stride } = surface;
          const to = { buffer: blockOf(band).buffer, offset: row * stride + x * 4, bytesPerRow: stride };
          commands.encoder(outcome).copyTextureToBuffer({ texture }, to, size);
        }
      }
    });
  } finally {
    commands.destroy(texture);
  }
}
