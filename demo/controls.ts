import type { Settings } from './photo.ts';

export function readSettings(form: HTMLFormElement): Settings {
  const input = (name: keyof Settings): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
  return {
    size: input('size').valueAsNumber,
    blur: input('blur').valueAsNumber,
    rotation: input('rotation').valueAsNumber,
    brightness: input('brightness').valueAsNumber,
    contrast: input('contrast').valueAsNumber,
    equalise: input('equalise').checked,
  };
}

/** Writes each slider's value beside it. */
export function showValues(form: HTMLFormElement): void {
  for (const output of form.querySelectorAll('output')) {
    const slider = output.previousElementSibling as HTMLInputElement;
    output.value = slider.value + (output.dataset.unit ?? '');
  }
}
