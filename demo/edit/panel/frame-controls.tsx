import { batch, useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { photo } from '../../app/library.ts';
import { Select } from '../../ui/index.ts';
import { ASPECTS, UNEDITED } from '../model/edit.ts';
import { largestCrop, lockedRatio, turned } from '../model/framing.ts';
import { edit, edits } from '../model/history.ts';
import { tool } from '../stage/tool.ts';
import { AmountSlider } from './amount-slider.tsx';
import { ToolButton } from './tool-button.tsx';

function chooseAspect(aspect: string): void {
  const { crop } = edit.value;
  const ratio = lockedRatio(photo.value!.image, { ...edit.value, aspect });
  batch(() => {
    edits.apply({ aspect, crop: ratio ? largestCrop(crop, ratio) : crop });
    tool.value = 'crop';
  });
}

export function FrameControls(): JSX.Element {
  const aspect = useComputed(() => edit.value.aspect).value;
  return (
    <>
      <div class="buttons">
        <button type="button" onClick={() => edits.apply(turned(edit.value, false))}>
          Rotate left
        </button>
        <button type="button" onClick={() => edits.apply(turned(edit.value, true))}>
          Rotate right
        </button>
      </div>
      <AmountSlider name="straighten" />
      <Select label="Aspect" value={aspect} options={ASPECTS} onInput={chooseAspect} />
      <div class="buttons">
        <ToolButton name="crop">Crop</ToolButton>
        <button type="button" onClick={() => edits.apply({ crop: UNEDITED.crop, aspect: UNEDITED.aspect })}>
          Reset crop
        </button>
      </div>
    </>
  );
}
