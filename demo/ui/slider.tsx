import type { JSX } from 'preact';
import { useId, useMemo, useRef } from 'preact/hooks';
import './controls.css';
import { SliderGestures } from './slider-gestures.ts';

export interface Range {
  readonly min: number;
  readonly max: number;
  readonly step: number;
  readonly format?: (value: number) => string;
}

export interface SliderProps extends Range {
  readonly label: string;
  readonly value: number;
  /** The colours of the track, as in a CSS gradient. By default it is filled from `neutral` to `value`. */
  readonly track?: string;
  /** What the reset button goes back to. */
  readonly neutral: number;
  readonly onInput: (value: number) => void;
  /** Called when a drag, a key press or a reset is over. A double click `amends` what its first click did. */
  readonly onCommit?: (amends?: boolean) => void;
}

const plain = (value: number): string => String(Number(value.toPrecision(6)));

export function Slider(props: SliderProps): JSX.Element {
  const { label, value, min, max, step, neutral, track, onInput, onCommit, format = plain } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const along = (at: number): string => `${(100 * (at - min)) / (max - min)}%`;
  const gestures = useMemo(() => new SliderGestures(), []);
  const releaseKey = (): void => {
    if (gestures.releaseKey()) onCommit?.();
  };
  const reset = (amends: boolean): void => {
    onInput(neutral);
    onCommit?.(amends);
    // The button is about to be disabled, which would drop the focus.
    input.current!.focus();
  };
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <button
        type="button"
        class="quiet icon"
        aria-label={`Reset ${label}`}
        title="Reset"
        disabled={value === neutral}
        onClick={() => reset(false)}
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
        style={{
          '--from': along(Math.min(value, neutral)),
          '--to': along(Math.max(value, neutral)),
          backgroundImage: track && `linear-gradient(to right ${track})`,
        }}
        onInput={({ currentTarget }) => {
          if (gestures.accepts()) onInput(currentTarget.valueAsNumber);
          else currentTarget.valueAsNumber = value;
        }}
        onChange={() => gestures.isOver && onCommit?.()}
        onDblClick={() => reset(gestures.hasChanged)}
        onPointerDown={gestures.onPointerDown}
        onPointerMove={gestures.onPointerMove}
        onTouchEnd={gestures.onTouchEnd}
        onTouchCancel={gestures.onTouchEnd}
        onMouseDown={gestures.onMouseDown}
        onKeyDown={gestures.onKeyDown}
        onKeyUp={releaseKey}
        onBlur={releaseKey}
      />
    </div>
  );
}
