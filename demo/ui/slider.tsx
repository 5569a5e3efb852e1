import type { JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';
import './controls.css';

export interface SliderProps {
  readonly label: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly step: number;
  /** What the reset button goes back to. */
  readonly neutral: number;
  readonly onInput: (value: number) => void;
  /** Called when a drag, a key press or a reset is over. */
  readonly onCommit?: () => void;
  readonly format?: (value: number) => string;
}

const plain = (value: number): string => String(Number(value.toPrecision(6)));

export function Slider(props: SliderProps): JSX.Element {
  const { label, value, min, max, step, neutral, onInput, onCommit, format = plain } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const along = (at: number): string => `${(100 * (at - min)) / (max - min)}%`;
  const reset = (): void => {
    onInput(neutral);
    onCommit?.();
    // The button is about to be disabled, which would drop the focus.
    input.current!.focus();
  };
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <button
        type="button"
        class="quiet"
        aria-label={`Reset ${label}`}
        title="Reset"
        disabled={value === neutral}
        onClick={reset}
      >
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d="M3 2.5v3.2h3.2M3.3 5.7A5.2 5.2 0 1 1 2.9 9" />
        </svg>
      </button>
      <span aria-hidden="true">{format(value)}</span>
      <input
        ref={input}
        id={id}
        type="range"
        min={min}
        max={max}
        step={step}
        value={value}
        aria-valuetext={format(value)}
        style={{ '--from': along(Math.min(value, neutral)), '--to': along(Math.max(value, neutral)) }}
        onInput={({ currentTarget }) => onInput(currentTarget.valueAsNumber)}
        onChange={() => onCommit?.()}
        onDblClick={reset}
      />
    </div>
  );
}
