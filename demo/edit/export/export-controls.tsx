import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { photo } from '../../app/library.ts';
import { task } from '../../app/task.ts';
import { NumberField, Select, Slider, Toggle } from '../../ui/index.ts';
import { edit } from '../model/history.ts';
import { exportedSize, exportPhotos } from './export.ts';
import { DEFAULT_OPTIONS, exportOptions, FORMATS, type ExportOptions } from './options.ts';

const COLOR_SPACES: { value: ExportOptions['colorSpace']; label: string }[] = [
  { value: 'automatic', label: 'Automatic' },
  { value: 'srgb', label: 'sRGB' },
  { value: 'display-p3', label: 'Display P3' },
  { value: 'a98-rgb', label: 'Adobe RGB' },
  { value: 'prophoto-rgb', label: 'ProPhoto' },
];

const sizeText = computed(() => {
  const { width, height } = exportedSize(photo.value!.image, edit.value, exportOptions.value);
  return `${width} × ${height} pixels`;
});

/** The props that tie a control to an option. */
function bound<Name extends keyof ExportOptions>(
  name: Name,
): { value: ExportOptions[Name]; onInput: (value: ExportOptions[Name]) => void } {
  return {
    value: exportOptions.value[name],
    onInput: (value) => (exportOptions.value = { ...exportOptions.value, [name]: value }),
  };
}

export function ExportControls(): JSX.Element {
  const { format, hdr, metadata, location } = exportOptions.value;
  return (
    <>
      <Select
        label="Format"
        options={Object.keys(FORMATS) as ExportOptions['format'][]}
        {...bound('format')}
      />
      {FORMATS[format].isLossy && (
        <>
          <Slider
            label="Quality"
            min={1}
            max={100}
            step={1}
            neutral={DEFAULT_OPTIONS.quality}
            {...bound('quality')}
          />
          <NumberField label="Largest file, kB" placeholder="No limit" {...bound('maxKilobytes')} />
        </>
      )}
      <NumberField label="Long side, pixels" placeholder="Full size" {...bound('longSide')} />
      <p class="note">{sizeText}</p>
      <Select label="Colour space" options={COLOR_SPACES} {...bound('colorSpace')} />
      {format === 'JPEG' && (
        <Toggle label="Keep HDR, if the photo has it" checked={hdr} onInput={bound('hdr').onInput} />
      )}
      <Toggle
        label="Keep the date, camera and credit"
        checked={metadata}
        onInput={bound('metadata').onInput}
      />
      {metadata && (
        <Toggle label="Keep the place too" checked={location} onInput={bound('location').onInput} />
      )}
    </>
  );
}

export function ExportButton(): JSX.Element {
  const { format } = exportOptions.value;
  return (
    <button
      type="button"
      class="primary edit-export"
      aria-label={`Export ${format}`}
      aria-disabled={!!task.value}
      onClick={() => void exportPhotos([photo.value!])}
    >
      Export<span> {format}</span>
    </button>
  );
}
