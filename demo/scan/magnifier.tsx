import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { draw, warpAffine, type Point } from 'wgcv';
import { reportDrawing } from '../app/messages.ts';
import type { Picture } from './scan.ts';

/** In CSS pixels. */
const SIDE = 120;
const ZOOM = 4;

interface Props {
  readonly picture: Picture;
  /** In shares of the picture's sides. */
  readonly corner: Point;
  /** The picture's on the screen, in CSS pixels. */
  readonly shownWidth: number;
}

/** What lies around a corner, enlarged. It keeps to the far side of the photo, clear of the hand. */
export function Magnifier({ picture, corner, shownWidth }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const side = Math.round(SIDE * devicePixelRatio);
    const matrix = new DOMMatrix()
      .translateSelf((side - 1) / 2, (side - 1) / 2)
      .scaleSelf((ZOOM * shownWidth * devicePixelRatio) / picture.width)
      .translateSelf(0.5 - corner.x * picture.width, 0.5 - corner.y * picture.height);
    draw(warpAffine(picture, { matrix, width: side, height: side }), canvas.current!).catch(reportDrawing);
  }, [picture, corner, shownWidth]);
  return (
    <div class="scan-magnifier" style={{ width: `${SIDE}px`, [corner.x < 0.5 ? 'right' : 'left']: '0.5rem' }}>
      <canvas ref={canvas} role="img" aria-label="Magnified corner" />
    </div>
  );
}
