import type { JSX } from 'preact';
import './controls.css';

export interface ToggleProps {
  readonly label: string;
  readonly checked: boolean;
  readonly onInput: (checked: boolean) => void;
}

export function Toggle({ label, checked, onInput }: ToggleProps): JSX.Element {
  return (
    <label class="field toggle">
      {label}
      <input
        type="checkbox"
        checked={checked}
        onChange={({ currentTarget }) => onInput(currentTarget.checked)}
      />
    </label>
  );
}
