import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Param, Point, Size } from 'wgcv';
import { Select, Slider, Toggle } from '../ui/index.ts';
import { menuFor } from './operands.ts';
import { spanOf, type Span } from './spans.ts';

const A_NUMBER = 'A number';
const UNSET = 'Not set';

interface Props {
  readonly op: string;
  readonly name: string;
  readonly param: Param;
  readonly value: unknown;
  /** The value in the op's example. */
  readonly start: unknown;
  readonly size: Size;
  readonly channels: number;
  readonly onInput: (value: unknown) => void;
}

const spanFor = ({ name, param, size }: Props): Span => spanOf(name, param, size);

function firstNumber(props: Props): number {
  const given = [props.start, props.param.default].flat().find((value) => typeof value === 'number');
  if (given !== undefined) return given;
  const { min, max, step } = spanFor(props);
  return Number((min + step * Math.round((max - min) / step / 4)).toPrecision(6));
}

/** One slider for each label. */
function Sliders(props: Props & { labels: string[]; onNumbers: (numbers: number[]) => void }): JSX.Element {
  const numbersIn = (value: unknown): number[] => {
    const given: unknown[] = typeof value === 'object' && value ? Object.values(value) : [];
    return props.labels.map((_, index) => {
      const item = given[index] ?? value;
      return typeof item === 'number' ? item : firstNumber(props);
    });
  };
  const numbers = numbersIn(props.value);
  const neutral = numbersIn(props.start ?? props.param.default);
  return (
    <>
      {props.labels.map((label, index) => (
        <Slider
          key={label}
          label={label}
          {...spanFor(props)}
          value={numbers[index]}
          neutral={neutral[index]}
          onInput={(value) => props.onNumbers(numbers.with(index, value))}
        />
      ))}
    </>
  );
}

/** A number, which some types also take as one for each axis or channel. */
function Numbers(props: Props): JSX.Element {
  const { name, param, value, channels, onInput } = props;
  const perChannel = param.type === 'perChannel';
  const count = perChannel ? channels : param.type === 'pair' || param.type === 'size' ? 2 : 1;
  const apart = Array.isArray(value);
  return (
    <>
      <Sliders
        {...props}
        labels={apart ? value.map((_, index) => `${name}[${index}]`) : [name]}
        onNumbers={(numbers) => onInput(apart ? numbers : numbers[0])}
      />
      {(count > 1 || apart) && (
        <Toggle
          label={perChannel ? `${name} for each channel` : `${name} as a pair`}
          checked={apart}
          onInput={() => onInput(apart ? value[0] : Array.from({ length: count }, () => value))}
        />
      )}
    </>
  );
}

function Json({ name, value, onInput }: Props): JSX.Element {
  const given = JSON.stringify(value);
  const text = useSignal(given);
  const invalid = useSignal(false);
  const typed = useSignal(given);
  // Follows a reset or a click on the picture, and leaves the user's own spacing alone.
  useEffect(() => {
    if (given === typed.peek()) return;
    text.value = typed.value = given;
    invalid.value = false;
  }, [given, text, typed, invalid]);
  const type = (next: string): void => {
    text.value = next;
    try {
      const parsed: unknown = JSON.parse(next);
      typed.value = JSON.stringify(parsed);
      invalid.value = false;
      onInput(parsed);
    } catch {
      invalid.value = true;
    }
  };
  return (
    <>
      <label class="explore-json">
        {name}
        <textarea
          rows={3}
          spellcheck={false}
          value={text.value}
          aria-invalid={invalid.value}
          onInput={({ currentTarget }) => type(currentTarget.value)}
        />
      </label>
      {invalid.value && <p class="explore-error">That is not JSON yet, so the last value is still in use.</p>}
    </>
  );
}

/** Words to choose among, perhaps beside a number. */
function Choice(props: Props & { choices: readonly (string | number | null)[] }): JSX.Element {
  const { name, param, value, choices, onInput } = props;
  const takesNumber = param.type === 'image' ? !!param.slider : param.type.endsWith('32');
  const isNumber = takesNumber && typeof value === 'number' && !choices.includes(value);
  const all = new Map<string, unknown>(choices.map((choice) => [String(choice), choice]));
  if (takesNumber) all.set(A_NUMBER, firstNumber(props));
  if (param.optional) all.set(UNSET, undefined);
  const chosen = isNumber ? A_NUMBER : ([...all.keys()].find((key) => all.get(key) === value) ?? UNSET);
  return (
    <>
      <Select
        label={takesNumber ? `${name} is` : name}
        value={chosen}
        options={[...all.keys()]}
        onInput={(key) => onInput(all.get(key))}
      />
      {isNumber && <Numbers {...props} />}
    </>
  );
}

function Value(props: Props): JSX.Element {
  const { name, param, value, onInput } = props;
  if (param.type === 'bool') return <Toggle label={name} checked={value === true} onInput={onInput} />;
  if (param.type === 'custom' || param.type === 'numbers') return <Json {...props} />;
  if (param.type !== 'point') return <Numbers {...props} />;
  return (
    <Sliders
      {...props}
      labels={[`${name}.x`, `${name}.y`]}
      onNumbers={([x, y]) => onInput({ x, y } satisfies Point)}
    />
  );
}

/** What an optional parameter becomes when it is switched on. */
function firstValue(props: Props): unknown {
  if (props.start !== undefined) return props.start;
  const { type } = props.param;
  if (type === 'point') return { x: 0, y: 0 };
  if (type === 'numbers') return [0, 1, 0, 1, 1, 1, 0, 1, 0];
  return type === 'custom' ? [0, 1].map((end) => [end, end]) : firstNumber(props);
}

/** The control for one argument or option, from its definition alone. */
export function ParamControl(given: Props): JSX.Element {
  const { op, name, param, onInput } = given;
  const props = { ...given, value: given.value === undefined ? param.default : given.value };
  const menu = menuFor(op, name, param);
  const choices = menu ? Object.keys(menu) : param.values;
  const isSet = props.value !== undefined;
  return (
    <div class="explore-param">
      {choices && <Choice {...props} choices={choices} />}
      {!choices && param.optional && (
        <Toggle
          label={`Set ${name}`}
          checked={isSet}
          onInput={(on) => onInput(on ? firstValue(props) : undefined)}
        />
      )}
      {!choices && isSet && <Value {...props} />}
      {param.help && <p class="note">{param.help}</p>}
    </div>
  );
}
