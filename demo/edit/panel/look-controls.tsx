import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { distinct } from '../../app/names.ts';
import { FileButton, Select } from '../../ui/index.ts';
import { edit } from '../model/history.ts';
import { looks } from '../model/looks.ts';
import { chooseLook, openLook } from '../model/open-look.ts';
import { AmountSlider } from './amount-slider.tsx';

const look = computed(() => edit.value.look);

export function LookControls(): JSX.Element {
  const keys = ['', ...looks.value.keys()];
  const labels = distinct(keys.map((key) => looks.value.get(key)?.name ?? 'None'));
  return (
    <>
      <Select
        label="Look"
        value={look.value ?? ''}
        options={keys.map((value, index) => ({ value, label: labels[index] }))}
        onInput={(key) => chooseLook(key || null)}
      />
      {look.value && <AmountSlider name="lookAmount" />}
      <FileButton accept=".cube" onFiles={(files) => Promise.all(files.map(openLook))}>
        Open a .cube file
      </FileButton>
    </>
  );
}
