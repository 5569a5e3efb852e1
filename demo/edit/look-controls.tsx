import { signal, useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { messageOf, problem } from '../app/messages.ts';
import { Select } from '../ui/index.ts';
import { AmountSlider } from './amount-slider.tsx';
import { apply, edit } from './history.ts';
import { BUILT_IN_LOOKS, readLook } from './looks.ts';

const looks = signal(BUILT_IN_LOOKS);

async function addLook(input: HTMLInputElement): Promise<void> {
  const [file] = input.files!;
  // Otherwise choosing the same file again would be no change.
  input.value = '';
  if (!file) return;
  problem.value = '';
  try {
    const look = await readLook(file);
    looks.value = [...looks.value, look];
    apply({ look, lookAmount: 1 });
  } catch (error) {
    problem.value = `“${file.name}” could not be used as a look. ${messageOf(error)}`;
  }
}

export function LookControls(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const look = useComputed(() => edit.value.look).value;
  const choices = [undefined, ...looks.value];
  return (
    <>
      <Select
        label="Look"
        value={choices.indexOf(look)}
        options={choices.map((choice, value) => ({ value, label: choice?.name ?? 'None' }))}
        onInput={(index) => apply({ look: choices[index] })}
      />
      {look && <AmountSlider name="lookAmount" />}
      <button type="button" onClick={() => picker.current!.click()}>
        Open a .cube file
      </button>
      <input
        ref={picker}
        type="file"
        accept=".cube"
        hidden
        onChange={({ currentTarget }) => addLook(currentTarget)}
      />
    </>
  );
}
