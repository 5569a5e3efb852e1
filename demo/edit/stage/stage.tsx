import { useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useSize } from '../../ui/index.ts';
import { CropBox } from './crop-box.tsx';
import { gestures } from './gestures.ts';
import { showPreview } from './preview.ts';
import './stage.css';
import { ToolOverlay } from './tool-overlay.tsx';
import { cropping, tool } from './tool.ts';
import { layout, showingOriginal, stageSize } from './viewport.ts';

export function Stage(): JSX.Element {
  const stage = useRef<HTMLDivElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(stage);
  useSignalEffect(() => void (stageSize.value = size.value));

  useLayoutEffect(() => {
    const [box, picture] = [frame.current!, canvas.current!];
    // Not rendered by Preact, so that the canvas moves in the same frame as its pixels change.
    const stopPlacing = layout.subscribe((placed) => {
      if (!placed) return;
      const { x, y, width, height } = placed.box;
      const imageRendering = placed.zoom >= 3 ? 'pixelated' : 'auto';
      Object.assign(box.style, {
        left: `${x}px`,
        top: `${y}px`,
        width: `${width}px`,
        height: `${height}px`,
        imageRendering,
      });
    });
    const stopDrawing = showPreview(picture);
    return () => {
      stopPlacing();
      stopDrawing();
    };
  }, []);

  return (
    <div
      ref={stage}
      class="edit-stage"
      role="application"
      data-tool={tool.value}
      aria-label={
        tool.value && !cropping.value
          ? 'Photo. Arrow keys move the tool; Space presses it.'
          : 'Photo. Arrow keys pan; plus and minus zoom.'
      }
      tabIndex={0}
      {...gestures}
    >
      <div ref={frame} class="edit-frame">
        <canvas ref={canvas} class="checker" role="img" aria-label="Preview" />
        {cropping.value && <CropBox />}
      </div>
      <ToolOverlay />
      {showingOriginal.value && <p class="edit-badge">Before</p>}
    </div>
  );
}
