import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { encode } from 'wgcv';
import { photo, photoId, SAMPLE } from '../app/library.ts';
import { announce } from '../app/messages.ts';
import { stemOf } from '../app/names.ts';
import { PhotoStrip } from '../app/photo-strip.tsx';
import { save } from '../app/save.ts';
import { runTask } from '../app/task.ts';
import { Section, Select, Slider } from '../ui/index.ts';
import { insetCorners, turned } from './corners.ts';
import { dpiOf, flatSize, PAPERS, type Paper } from './paper.ts';
import { scan, type Mode, type Settings } from './scan.ts';
import { hint, pane, scans, seekCorners, settings, source, withSource } from './state.ts';

const MODES: { value: Mode; label: string }[] = [
  { value: 'colour', label: 'Colour' },
  { value: 'grey', label: 'Evened grey' },
  { value: 'black-and-white', label: 'Black and white' },
];
const FORMATS = [
  { label: 'PNG', type: 'image/png', extension: 'png' },
  { label: 'JPEG', type: 'image/jpeg', extension: 'jpg' },
] as const;

function changeResult(changes: Partial<Settings>): void {
  scans.change(changes);
  pane.value = 'Result';
}

function applyToResult(changes: Partial<Settings>): void {
  changeResult(changes);
  scans.commit();
}

function exportPage({ type, extension }: (typeof FORMATS)[number]): Promise<void> {
  const name = `${photoId.value === SAMPLE.id ? 'sample' : stemOf(photo.value!.name)}-scan.${extension}`;
  const asked = settings.value;
  return runTask('Exporting', 'The page could not be exported.', async (watch) => {
    const file = await withSource(async (picture) => {
      const page = scan(picture, asked);
      return encode(page, { ...watch, type, metadata: { dpi: dpiOf(page, asked.paper) } });
    });
    save(file, name);
    announce(`Exported ${name}`);
  });
}

function FindButton(): JSX.Element {
  const isSeeking = useSignal(false);
  async function find(): Promise<void> {
    const id = photoId.value;
    isSeeking.value = true;
    const corners = await seekCorners();
    scans.set(id, { ...scans.of(id), corners });
    isSeeking.value = false;
  }
  return (
    <button type="button" aria-busy={isSeeking.value} onClick={find}>
      Find the page
    </button>
  );
}

export function Panel(): JSX.Element {
  const { corners, quarterTurns, mode, ink, paper } = settings.value;
  const size = source.value && !hint.value && flatSize(turned(corners, quarterTurns), source.value, paper);
  return (
    <>
      <PhotoStrip />
      <Section title="Page">
        <Select
          label="Mode"
          value={mode}
          options={MODES}
          onInput={(value) => applyToResult({ mode: value })}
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
            onCommit={scans.commit}
          />
        )}
        <Select
          label="Paper"
          value={paper}
          options={Object.keys(PAPERS) as Paper[]}
          onInput={(value) => applyToResult({ paper: value })}
        />
        <div class="buttons">
          <button type="button" onClick={() => applyToResult({ quarterTurns: (quarterTurns + 3) % 4 })}>
            Rotate left
          </button>
          <button type="button" onClick={() => applyToResult({ quarterTurns: (quarterTurns + 1) % 4 })}>
            Rotate right
          </button>
        </div>
      </Section>
      <Section title="Outline">
        <p class="note">
          Drag each handle to a corner of the page, or move it with the arrow keys. Shift takes longer steps.
        </p>
        <div class="buttons">
          <FindButton />
          <button type="button" onClick={() => scans.apply({ corners: insetCorners(0) })}>
            Whole photo
          </button>
        </div>
      </Section>
      <Section title="Export the page">
        <div class="buttons">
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
        <p class="note">{size ? `${size.width} × ${size.height} pixels` : 'No page yet'}</p>
      </Section>
    </>
  );
}
