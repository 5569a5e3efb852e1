import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { cache, resize } from 'wgcv';
import { CornerHandles } from './corner-handles.tsx';
import { FittedImage } from './fitted-image.tsx';
import { scan } from './scan.ts';
import { heldCorner, hint, pane, settings, source } from './state.ts';

/** While a corner moves, the page comes from a copy no larger than this. At rest it is the export, scaled down. */
const DRAFT_SIDE = 2048;

export function Stage(): JSX.Element {
  const full = source.value;
  const draft = useMemo(
    () => full && cache(resize(full, { width: DRAFT_SIDE, height: DRAFT_SIDE, fit: 'inside' })),
    [full],
  );
  useEffect(() => () => draft?.dispose(), [draft]);
  const from = heldCorner.value === undefined ? full : draft;
  const page = useMemo(
    () => (from && !hint.value ? scan(from, settings.value) : undefined),
    [from, settings.value],
  );

  return (
    <div class="scan-stage" data-pane={pane.value} aria-busy={!full}>
      <FittedImage
        image={draft}
        label="Photo"
        overlay={(box) => full && <CornerHandles picture={full} box={box} />}
      />
      <FittedImage image={page} label="Flat page" />
      <p class="scan-hint" aria-live="polite">
        {hint.value}
      </p>
    </div>
  );
}
