import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import './controls.css';

export interface SelectProps<T extends string | number> {
  readonly label: string;
  readonly value: T;
  /** Values that are their own labels, or values with labels. */
  readonly options: readonly (T | { readonly value: T; readonly label: string })[];
  readonly onInput: (value: T) => void;
}

export function Select<T extends string | number>({
  label,
  value,
  options,
  onInput,
}: SelectProps<T>): JSX.Element {
  const id = useId();
  const choices = options.map((option) =>
    typeof option === 'object' ? option : { value: option, label: String(option) },
  );
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={({ currentTarget }) => onInput(choices[currentTarget.selectedIndex].value)}
      >
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </select>
    </div>
  );
}
