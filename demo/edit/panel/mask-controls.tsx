import { batch, computed } from '@preact/signals';
import type { JSX } from 'preact';
import { photo } from '../../app/library.ts';
import { Slider, Toggle, type Range } from '../../ui/index.ts';
import { UNADJUSTED, type Amount, type Mask, type Shape } from '../model/edit.ts';
import { frameToPhoto, moved } from '../model/framing.ts';
import { changeMask, edit, edits } from '../model/history.ts';
import {
  activeMask,
  brushHardness,
  erasing,
  maskIndex,
  putDownTool,
  showingMask,
  tool,
} from '../stage/tool.ts';
import { ONE_WAY, SLIDERS } from './ranges.ts';
import { BrushSize } from './tool-button.tsx';

const KINDS: Readonly<Record<Shape['kind'], string>> = {
  brush: 'Brush',
  gradient: 'Gradient',
  radial: 'Radial',
  color: 'Colour',
};
const SKY_BLUE = [0.45, 0.6, 0.85];

/** The numbers of a shape that have a slider. */
const SHAPE_SLIDERS: Readonly<Record<string, Range & { label: string; neutral: number }>> = {
  roundness: { ...ONE_WAY, min: 0.1, label: 'Roundness', neutral: 1 },
  feather: { ...ONE_WAY, label: 'Feather', neutral: 0.5 },
  tolerance: { ...ONE_WAY, min: 0.01, max: 0.3, label: 'Range', neutral: 0.08 },
};

const masks = computed(() => edit.value.masks);

/** A shape that shows something at once: a sky's gradient, or a circle in the middle of the crop. */
function firstShape(kind: Shape['kind']): Shape {
  const { x, y, width, height } = edit.value.crop;
  const toPhoto = frameToPhoto(photo.value!.image, edit.value, { width: 1, height: 1 });
  const [top, quarter, middle] = [0.1, 0.2, 0.5].map((down) =>
    moved({ x: x + width / 2, y: y + down * height }, toPhoto),
  );
  const { roundness, feather, tolerance } = SHAPE_SLIDERS;
  if (kind === 'gradient') return { kind, from: top, to: middle };
  if (kind === 'radial')
    return { kind, from: middle, to: quarter, roundness: roundness.neutral, feather: feather.neutral };
  return kind === 'brush' ? { kind, strokes: [] } : { kind, color: SKY_BLUE, tolerance: tolerance.neutral };
}

function workOn(index: number): void {
  batch(() => {
    maskIndex.value = index;
    tool.value = 'mask';
    showingMask.value = true;
    erasing.value = false;
  });
}

function addMask(kind: Shape['kind']): void {
  edits.apply({
    masks: [...masks.value, { shape: firstShape(kind), inverted: false, adjustments: UNADJUSTED }],
  });
  workOn(masks.value.length - 1);
}

function removeMask(index: number): void {
  putDownTool();
  edits.apply({ masks: masks.value.toSpliced(index, 1) });
}

function BrushControls(): JSX.Element {
  return (
    <>
      <BrushSize />
      <Slider
        label="Hardness"
        {...ONE_WAY}
        neutral={0.5}
        value={brushHardness.value}
        onInput={(value) => (brushHardness.value = value)}
      />
      <Toggle label="Erase" checked={erasing.value} onInput={(on) => (erasing.value = on)} />
    </>
  );
}

function MaskSettings({ mask, index }: { readonly mask: Mask; readonly index: number }): JSX.Element {
  const { shape, inverted, adjustments } = mask;
  const adjust = (name: string, value: number): void =>
    batch(() => {
      // The overlay would hide the change.
      showingMask.value = false;
      changeMask(index, { adjustments: { ...adjustments, [name]: value } });
    });
  const invert = (on: boolean): void => {
    changeMask(index, { inverted: on });
    edits.commit();
  };
  return (
    <>
      <Toggle label="Show the mask" checked={showingMask.value} onInput={(on) => (showingMask.value = on)} />
      <Toggle label="Invert" checked={inverted} onInput={invert} />
      {shape.kind === 'brush' && <BrushControls />}
      {Object.entries(shape).map(
        ([name, value]) =>
          SHAPE_SLIDERS[name] && (
            <Slider
              key={name}
              {...SHAPE_SLIDERS[name]}
              value={value as number}
              onInput={(next) => changeMask(index, { shape: { ...shape, [name]: next } })}
              onCommit={edits.commit}
            />
          ),
      )}
      {Object.entries(adjustments).map(([name, value]) => (
        <Slider
          key={name}
          label={`Local ${name}`}
          {...SLIDERS[name as Amount][1]}
          value={value}
          neutral={0}
          onInput={(next) => adjust(name, next)}
          onCommit={edits.commit}
        />
      ))}
      <button type="button" onClick={() => removeMask(index)}>
        Delete this mask
      </button>
    </>
  );
}

export function MaskControls(): JSX.Element {
  const active = activeMask.value;
  return (
    <>
      <div class="buttons">
        {Object.entries(KINDS).map(([kind, label]) => (
          <button
            key={kind}
            type="button"
            aria-label={`Add a ${label.toLowerCase()} mask`}
            onClick={() => addMask(kind as Shape['kind'])}
          >
            + {label}
          </button>
        ))}
      </div>
      {masks.value.map((mask, index) => (
        <button
          key={index}
          type="button"
          aria-pressed={mask === active}
          onClick={() => (mask === active ? putDownTool() : workOn(index))}
        >
          Mask {index + 1}: {KINDS[mask.shape.kind].toLowerCase()}
        </button>
      ))}
      {active && <MaskSettings mask={active} index={maskIndex.value} />}
    </>
  );
}
