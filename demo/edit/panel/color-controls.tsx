import { computed, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { Select, Slider } from '../../ui/index.ts';
import { BANDS, UNGRADED, UNMIXED, ZONES } from '../model/edit.ts';
import { edit, edits } from '../model/history.ts';
import { AmountSlider } from './amount-slider.tsx';
import { BOTH_WAYS, capitalised, degrees, ONE_WAY } from './ranges.ts';
import { ToolButton } from './tool-button.tsx';

const hasNeutral = computed(() => !!edit.value.neutral);
const mixer = computed(() => edit.value.mixer);
const grade = computed(() => edit.value.grade);
const band = signal<(typeof BANDS)[number]>('red');

export function WhiteBalance(): JSX.Element {
  return (
    <div class="buttons">
      <ToolButton name="neutral">Pick white balance</ToolButton>
      {hasNeutral.value && (
        <button type="button" onClick={() => edits.apply({ neutral: null })}>
          As shot
        </button>
      )}
    </div>
  );
}

export function Mixer(): JSX.Element {
  const values = mixer.value[band.value] ?? UNMIXED;
  const options = BANDS.map((value) => {
    const isChanged = Object.values(mixer.value[value] ?? UNMIXED).some(Boolean);
    return { value, label: capitalised(value) + (isChanged ? ' •' : '') };
  });
  return (
    <>
      <Select
        label="Colour to change"
        value={band.value}
        options={options}
        onInput={(name) => (band.value = name)}
      />
      {Object.entries(values).map(([name, value]) => (
        <Slider
          key={name}
          label={`${capitalised(band.value)} ${name}`}
          {...BOTH_WAYS}
          value={value}
          neutral={0}
          onInput={(next) =>
            edits.change({ mixer: { ...mixer.value, [band.value]: { ...values, [name]: next } } })
          }
          onCommit={edits.commit}
        />
      ))}
    </>
  );
}

function ZoneSlider({
  zone,
  name,
}: {
  readonly zone: (typeof ZONES)[number];
  readonly name: keyof typeof UNGRADED;
}): JSX.Element {
  const values = grade.value[zone] ?? UNGRADED;
  return (
    <Slider
      label={`${capitalised(zone)} ${name}`}
      {...(name === 'hue' ? degrees(0, 360) : ONE_WAY)}
      track={name === 'hue' ? 'in hsl longer hue, red, red' : undefined}
      value={values[name]}
      neutral={0}
      onInput={(next) => edits.change({ grade: { ...grade.value, [zone]: { ...values, [name]: next } } })}
      onCommit={edits.commit}
    />
  );
}

export function Grading(): JSX.Element {
  return (
    <>
      {ZONES.flatMap((zone) =>
        (['hue', 'amount'] as const).map((name) => <ZoneSlider key={zone + name} zone={zone} name={name} />),
      )}
      <AmountSlider name="gradeBalance" />
    </>
  );
}
