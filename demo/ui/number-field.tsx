import type { JSX } from 'preact';
import './controls.css';

export interface NumberFieldProps {
  readonly label: string;
  /** A whole number from 1, or undefined while the field is empty. */
  readonly value: number | undefined;
  readonly placeholder: string;
  readonly onInput: (value: number | undefined) => void;
}

export function NumberField({ label, value, placeholder, onInput }: NumberFieldProps): JSX.Element {
  return (
    <label class="field">
      {label}
      <input
        type="number"
        min={1}
        placeholder={placeholder}
        defaultValue={value}
        onInput={({ currentTarget: { valueAsNumber } }) =>
          onInput(valueAsNumber >= 1 ? Math.round(valueAsNumber) : undefined)
        }
        onBlur={({ currentTarget }) => (currentTarget.value = String(value ?? ''))}
      />
    </label>
  );
}
