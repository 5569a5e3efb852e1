import { useComputed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { announce, photo } from '../app/session.ts';
import { CurvesEditor } from './curves-editor.tsx';
import { findLevels } from './histogram.ts';
import { apply, change, commit, edit } from './history.ts';
import { followHistogram, histogram, reportFor } from './preview.ts';

async function stretchLevels(): Promise<void> {
  const picture = photo.value!;
  const points = await findLevels(picture, edit.value);
  if (picture !== photo.value) return;
  if (points) apply(points);
  announce(
    points
      ? `Black point ${points.black}, white point ${points.white}`
      : 'One colour has no levels to stretch',
  );
}

export function AutoLevels(): JSX.Element {
  const busy = useSignal(false);
  async function run(): Promise<void> {
    busy.value = true;
    await stretchLevels().catch(reportFor(photo.value!));
    busy.value = false;
  }
  return (
    <button type="button" aria-busy={busy.value} onClick={run}>
      Auto levels
    </button>
  );
}

export function Curves(): JSX.Element {
  useEffect(followHistogram, []);
  const value = useComputed(() => edit.value.curves).value;
  return (
    <CurvesEditor
      value={value}
      histogram={histogram.value}
      onInput={(curves) => change({ curves })}
      onCommit={commit}
    />
  );
}
