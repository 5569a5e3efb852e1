// What each tool does when it is pressed on the photo.
import { computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import type { Point } from 'wgcv';
import { distance } from '../../geometry.ts';
import { photo } from '../../app/library.ts';
import { Advice, announce, report } from '../../app/messages.ts';
import { colorAt } from '../develop/measure.ts';
import { boundsOf, findHealingOffset } from '../develop/spots.ts';
import type { Dragged, Shape, Spot } from '../model/edit.ts';
import { beforeLens, moved, stretchOf } from '../model/framing.ts';
import { changeMask, edit, edits } from '../model/history.ts';
import { measure } from '../model/measuring.ts';
import {
  activeMask,
  brushHardness,
  brushRadius,
  erasing,
  maskIndex,
  putDownTool,
  showingMask,
  tool,
} from './tool.ts';
import { photoToStage } from './viewport.ts';

/** One press of a tool. Its points are on the stage, in CSS pixels. */
export interface Press {
  readonly move?: (to: Point) => void;
  readonly end: () => void;
}

export interface Action {
  readonly hint: string;
  readonly hasBrush?: boolean;
  readonly press: (at: Point) => Press;
}

/** A shorter drag, in CSS pixels, is a click. */
const LEAST_DRAG = 4;
/** Channels darker than this are mostly noise, and brighter ones may be clipped. */
const [DARKEST_NEUTRAL, BRIGHTEST_NEUTRAL] = [0.03, 0.99];
/** A larger share of the photo leaves too little to fill it from. */
const LARGEST_SPOT = 0.5;

/** The stroke of a spot, from its first point until the mended picture is asked for. */
export const trail: Signal<readonly Point[]> = signal([]);

const onPhoto = (point: Point): Point => moved(point, photoToStage.value.inverse());
const onSource = (point: Point): Point => beforeLens(onPhoto(point), photo.value!.image, edit.value);
const radiusOnPhoto = (): number => brushRadius.value / stretchOf(photoToStage.value);
/** A brush is round, so points nearer than this add nothing to its stroke. */
const isNew = (point: Point, last: Point): boolean => distance(point, last) >= brushRadius.value / 8;

function pickNeutral(at: Point): void {
  const place = onSource(at);
  void measure(
    'That cannot set the white balance.',
    (image) => colorAt(image, place, null),
    (neutral) => {
      if (neutral.some((value) => value < DARKEST_NEUTRAL || value > BRIGHTEST_NEUTRAL))
        throw new Advice('It is too dark, bright or colourful. Pick something that should be grey.');
      putDownTool();
      announce('The white balance is set');
      return { neutral, temperature: 0, tint: 0 };
    },
  );
}

function pickColor(at: Point): void {
  const [place, index, { neutral }] = [onSource(at), maskIndex.value, edit.value];
  showingMask.value = true;
  void measure(
    'The colour could not be picked.',
    (image) => colorAt(image, place, neutral),
    (color, { masks }) => ({
      masks: masks.map((mask, other) =>
        other === index && mask.shape.kind === 'color' ? { ...mask, shape: { ...mask.shape, color } } : mask,
      ),
    }),
  );
}

async function mend(points: readonly Point[], heals: boolean): Promise<void> {
  const spot: Spot = { points: points.map(onSource), radius: Math.max(radiusOnPhoto(), 1) };
  const [{ image }, { spots }] = [photo.value!, edit.value];
  const { width, height } = boundsOf(spot, image);
  if (width <= 0 || height <= 0) return;
  const length = spot.points.reduce(
    (sum, point, index) => sum + distance(point, spot.points[index - 1] ?? point),
    0,
  );
  const area = Math.min(width * height, 2 * spot.radius * (length + 2 * spot.radius));
  const failed = 'That could not be mended.';
  if (area > LARGEST_SPOT * image.width * image.height)
    return report(failed, new Advice('Paint over less, so that there is something to copy from.'));
  await measure(
    failed,
    async (source) => (heals ? findHealingOffset(source, spots, spot) : undefined),
    (offset, latest) => ({ spots: [...latest.spots, { ...spot, offset }] }),
  );
}

const picker = (hint: string, pick: (at: Point) => void): Action => ({
  hint,
  press: (at) => ({ end: () => pick(at) }),
});

const mender = (hint: string, heals: boolean): Action => ({
  hint,
  hasBrush: true,
  press(at) {
    trail.value = [at];
    return {
      move: (to) => isNew(to, trail.value.at(-1)!) && (trail.value = [...trail.value, to]),
      end() {
        const points = trail.value;
        void mend(points, heals).then(() => trail.value === points && (trail.value = []));
      },
    };
  },
});

const painter = (shape: Shape & { kind: 'brush' }): Action => ({
  hint: 'Paint where the change should show',
  hasBrush: true,
  press(at) {
    const brush = { radius: radiusOnPhoto(), hardness: brushHardness.value, erase: erasing.value };
    const points: Point[] = [];
    let last = at;
    const paintTo = (to: Point): void => {
      points.push(onPhoto((last = to)));
      changeMask(maskIndex.value, {
        shape: { ...shape, strokes: [...shape.strokes, { ...brush, points: [...points] }] },
      });
    };
    paintTo(at);
    return { move: (to) => isNew(to, last) && paintTo(to), end: edits.commit };
  },
});

const dragger = (hint: string, shape: Dragged): Action => ({
  hint,
  press: (at) => ({
    move: (to) =>
      distance(at, to) >= LEAST_DRAG &&
      changeMask(maskIndex.value, { shape: { ...shape, from: onPhoto(at), to: onPhoto(to) } }),
    end: edits.commit,
  }),
});

/** What a press on the stage does, unless it moves the view. */
export const action: ReadonlySignal<Action | undefined> = computed(() => {
  if (tool.value === 'neutral') return picker('Pick something that should be grey', pickNeutral);
  if (tool.value === 'heal') return mender('Paint over a blemish', true);
  if (tool.value === 'remove') return mender('Paint over all of an object, and its shadow', false);
  const shape = activeMask.value?.shape;
  if (shape?.kind === 'brush') return painter(shape);
  if (shape?.kind === 'gradient') return dragger('Drag from the full change to none', shape);
  if (shape?.kind === 'radial') return dragger('Drag from the centre outwards', shape);
  return shape && picker('Pick the colour to change', pickColor);
});

export function cancelPress(): void {
  trail.value = [];
  edits.cancel();
}
