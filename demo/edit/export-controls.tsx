import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { photo } from '../app/session.ts';
import { Select, Slider } from '../ui/index.ts';
import { cancelExport, DEFAULT_QUALITY, exportPhoto, format, FORMATS, progress, quality } from './export.ts';
import { frameOf, scaled } from './framing.ts';
import { edit } from './history.ts';

export function ExportOptions(): JSX.Element {
  const size = useComputed(() => {
    const { width, height } = scaled(frameOf(photo.value!, edit.value), 1);
    return `${width} × ${height} pixels`;
  });
  const formats = Object.keys(FORMATS) as (keyof typeof FORMATS)[];
  return (
    <>
      <Select
        label="Format"
        value={format.value}
        options={formats}
        onInput={(name) => (format.value = name)}
      />
      {format.value !== 'PNG' && (
        <Slider
          label="Quality"
          min={1}
          max={100}
          step={1}
          neutral={DEFAULT_QUALITY}
          value={quality.value}
          onInput={(value) => (quality.value = value)}
        />
      )}
      <p class="edit-note">{size}</p>
    </>
  );
}

/** One button for both jobs, so that it keeps the focus. */
export function ExportButton(): JSX.Element {
  const running = progress.value !== undefined;
  return (
    <div class="edit-export" aria-busy={running}>
      {running && <progress aria-label="Export progress" value={progress.value} />}
      <button
        type="button"
        class={running ? '' : 'primary'}
        onClick={({ detail }) => detail < 2 && (running ? cancelExport() : exportPhoto())}
      >
        {running ? 'Cancel export' : `Export ${format.value}`}
      </button>
    </div>
  );
}
