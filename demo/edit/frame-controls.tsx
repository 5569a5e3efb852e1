import { batch, useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { photo } from '../app/session.ts';
import { Select } from '../ui/index.ts';
import { AmountSlider } from './amount-slider.tsx';
import { ASPECTS, UNEDITED } from './edit.ts';
import { largestCrop, lockedRatio, turned } from './framing.ts';
import { apply, edit } from './history.ts';
import { cropping } from './viewport.ts';

function chooseAspect(aspect: string): void {
  const { crop } = edit.value;
  const ratio = lockedRatio(photo.value!, { ...edit.value, aspect });
  batch(() => {
    apply({ aspect, crop: ratio ? largestCrop(crop, ratio) : crop });
    cropping.value = true;
  });
}

export function FrameControls(): JSX.Element {
  const aspect = useComputed(() => edit.value.aspect).value;
  return (
    <>
      <div class="edit-buttons">
        <button type="button" onClick={() => apply(turned(edit.value, false))}>
          Rotate left
        </button>
        <button type="button" onClick={() => apply(turned(edit.value, true))}>
          Rotate right
        </button>
      </div>
      <AmountSlider name="straighten" />
      <Select label="Aspect" value={aspect} options={ASPECTS} onInput={chooseAspect} />
      <div class="edit-buttons">
        <button
          type="button"
          aria-pressed={cropping.value}
          onClick={() => (cropping.value = !cropping.value)}
        >
          Crop
        </button>
        <button type="button" onClick={() => apply({ crop: UNEDITED.crop, aspect: UNEDITED.aspect })}>
          Reset crop
        </button>
      </div>
    </>
  );
}
