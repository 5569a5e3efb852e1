import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { draw, resize, type GpuImage, type Size } from 'wgcv';
import { reportDrawing } from '../app/messages.ts';
import { useSize } from '../ui/index.ts';

interface Props {
  readonly image: GpuImage<'u8'> | undefined;
  readonly label: string;
  /** Laid over the image, in a box of its size. */
  readonly overlay?: (box: Size) => ComponentChildren;
}

/** An image as large as its place allows, drawn with no more pixels than the screen has there. */
export function FittedImage({ image, label, overlay }: Props): JSX.Element {
  const place = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const room = useSize(place).value;
  const drawing = useSignal(0);
  const zoom = image ? Math.min(room.width / image.width, room.height / image.height) : 0;
  const [width, height] = image ? [image.width * zoom, image.height * zoom] : [0, 0];

  async function show(shown: GpuImage<'u8'>): Promise<void> {
    drawing.value++;
    try {
      await draw(resize(shown, { scale: Math.min(1, zoom * devicePixelRatio) }), canvas.current!);
    } catch (error) {
      reportDrawing(error);
    } finally {
      drawing.value--;
    }
  }

  useLayoutEffect(() => {
    if (image && zoom > 0) void show(image);
  }, [image, zoom]);

  return (
    <div class="scan-place" ref={place} aria-busy={drawing.value > 0}>
      <div class="scan-frame" hidden={!image} style={{ width: `${width}px`, height: `${height}px` }}>
        <canvas class="checker" ref={canvas} role="img" aria-label={label} />
        {overlay?.({ width, height })}
      </div>
    </div>
  );
}
