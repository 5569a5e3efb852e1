import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { announce } from '../../app/messages.ts';
import { findLevels } from '../develop/measure.ts';
import { edit, edits } from '../model/history.ts';
import { measure, measuring } from '../model/measuring.ts';
import { followHistogram, histogram } from '../stage/preview.ts';
import { CurvesEditor } from './curves-editor.tsx';

const curves = computed(() => edit.value.curves);

function stretchLevels(): Promise<void> {
  const asked = edit.value;
  return measure(
    'The levels could not be measured.',
    (image) => findLevels(image, asked),
    (points) => {
      announce(
        points
          ? `Black point ${points.black}, white point ${points.white}`
          : 'One colour has no levels to stretch',
      );
      return points ?? {};
    },
  );
}

export function AutoLevels(): JSX.Element {
  return (
    <button type="button" aria-busy={measuring.value > 0} onClick={stretchLevels}>
      Auto levels
    </button>
  );
}

export function Curves(): JSX.Element {
  useEffect(followHistogram, []);
  return (
    <CurvesEditor
      value={curves.value}
      histogram={histogram.value}
      onInput={(next) => edits.change({ curves: next })}
      onCommit={edits.commit}
    />
  );
}
