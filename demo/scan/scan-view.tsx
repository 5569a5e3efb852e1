import { computed, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { cache, encode, resize } from 'wgcv';
import { report, save } from '../app/session.ts';
import { Section, Select, Slider, Workspace } from '../ui/index.ts';
import { CornerHandles } from './corner-handles.tsx';
import { hintFor, insetCorners, pageSize, turned } from './corners.ts';
import { FittedImage } from './fitted-image.tsx';
import { scan, type Mode, type Settings } from './scan.ts';
import {
  change,
  dragging,
  firstCorners,
  pane,
  provideSamplePage,
  settings,
  source,
  sourceName,
} from './state.ts';
import './scan.css';

const MODES: { value: Mode; label: string }[] = [
  { value: 'colour', label: 'Colour' },
  { value: 'grey', label: 'Evened grey' },
  { value: 'black-and-white', label: 'Black and white' },
];
const FORMATS = [
  { label: 'PNG', type: 'image/png', extension: 'png' },
  { label: 'JPEG', type: 'image/jpeg', extension: 'jpg' },
] as const;
/** While a corner moves, the page comes from a copy no larger than this. At rest it is the export, scaled down. */
const DRAFT_SIDE = 2048;

const hint = computed(() => hintFor(settings.value.corners));
const progress = signal<number>();

function changeResult(changes: Partial<Settings>): void {
  change(changes);
  pane.value = 'Result';
}

async function exportPage({ type, extension }: (typeof FORMATS)[number]): Promise<void> {
  if (progress.value !== undefined) return;
  const name = `${sourceName.value.replace(/\.[^.]+$/, '')}-scan.${extension}`;
  progress.value = 0;
  try {
    const page = scan(source.value!, settings.value);
    save(await encode(page, { type, quality: 0.92, onProgress: (done) => (progress.value = done) }), name);
  } catch (error) {
    report(error);
  } finally {
    progress.value = undefined;
  }
}

function Stage(): JSX.Element {
  const full = source.value;
  const draft = useMemo(
    () => full && cache(resize(full, { width: DRAFT_SIDE, height: DRAFT_SIDE, fit: 'inside' })),
    [full],
  );
  useEffect(() => () => draft?.dispose(), [draft]);
  const from = dragging.value ? draft : full;
  const page = useMemo(
    () => (from && !hint.value ? scan(from, settings.value) : undefined),
    [from, settings.value],
  );

  return (
    <div class="scan-stage" data-pane={pane.value} aria-busy={!full}>
      <div class="scan-switch" role="group" aria-label="Show">
        {(['Corners', 'Result'] as const).map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={pane.value === name}
            onClick={() => (pane.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
      <FittedImage image={draft} label="Photo">
        <CornerHandles />
      </FittedImage>
      <FittedImage image={page} label="Flat page" />
      <p class="scan-hint" aria-live="polite">
        {hint.value}
      </p>
    </div>
  );
}

function Panel(): JSX.Element {
  const { corners, quarterTurns, mode, ink } = settings.value;
  const size = source.value && !hint.value && pageSize(turned(corners, quarterTurns), source.value);
  return (
    <>
      <Section title="Page">
        <Select
          label="Mode"
          value={mode}
          options={MODES}
          onInput={(value) => changeResult({ mode: value })}
        />
        {mode !== 'colour' && (
          <Slider
            label="Ink"
            value={ink}
            min={-1}
            max={1}
            step={0.01}
            neutral={0}
            onInput={(value) => changeResult({ ink: value })}
          />
        )}
        <div class="scan-buttons">
          <button type="button" onClick={() => changeResult({ quarterTurns: (quarterTurns + 3) % 4 })}>
            Rotate left
          </button>
          <button type="button" onClick={() => changeResult({ quarterTurns: (quarterTurns + 1) % 4 })}>
            Rotate right
          </button>
        </div>
      </Section>
      <Section title="Corners">
        <p class="scan-note" id="scan-help">
          Drag each handle to a corner of the page, or move it with the arrow keys. Shift takes longer steps.
        </p>
        <div class="scan-buttons">
          <button type="button" onClick={() => change({ corners: insetCorners(0) })}>
            Whole photo
          </button>
          <button type="button" onClick={() => change({ corners: firstCorners() })}>
            Reset corners
          </button>
        </div>
      </Section>
      <Section title="Export">
        <div class="scan-buttons" aria-busy={progress.value !== undefined}>
          {FORMATS.map((format) => (
            <button
              key={format.type}
              type="button"
              class="primary"
              disabled={!size}
              onClick={() => void exportPage(format)}
            >
              Export {format.label}
            </button>
          ))}
        </div>
        {progress.value === undefined ? (
          <p class="scan-note">{size ? `${size.width} × ${size.height} pixels` : 'No page yet'}</p>
        ) : (
          <progress aria-label="Exporting" value={progress.value} />
        )}
      </Section>
    </>
  );
}

export function ScanView(): JSX.Element {
  useEffect(provideSamplePage, []);
  return <Workspace stage={<Stage />} panel={<Panel />} />;
}
