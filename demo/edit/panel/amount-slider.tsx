import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { Slider } from '../../ui/index.ts';
import { RESTING, type Amount } from '../model/edit.ts';
import { edit, edits } from '../model/history.ts';
import { SLIDERS } from './ranges.ts';

function slide(name: Amount, value: number): void {
  const { black, white } = edit.peek();
  // The black and white points push each other along, and never cross.
  if (name === 'black') edits.change({ black: value, white: Math.max(white, value + 1) });
  else if (name === 'white') edits.change({ white: value, black: Math.min(black, value - 1) });
  else edits.change({ [name]: value });
}

/** Renders again only when its own value changes. */
export function AmountSlider({ name }: { readonly name: Amount }): JSX.Element {
  const value = useComputed(() => edit.value[name]).value;
  const [label, range] = SLIDERS[name];
  return (
    <Slider
      label={label}
      {...range}
      value={value}
      neutral={RESTING[name]}
      onInput={(next) => slide(name, next)}
      onCommit={edits.commit}
    />
  );
}
