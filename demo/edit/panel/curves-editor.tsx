import type { JSX } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { gpu } from '../../app/gpu.ts';
import { reportDrawing } from '../../app/messages.ts';
import { ARROWS } from '../../ui/index.ts';
import {
  addPoint,
  inOrder,
  isStraight,
  MAX_POINTS,
  middleOfWidestGap,
  movePoint,
  removePoint,
  straightLine,
  toLevel,
  WHITE,
  type CurvePoint,
  type GivenPoints,
} from '../model/curve-points.ts';
import { traceCurves } from '../develop/curve-trace.ts';
import './curves-editor.css';
import { CurvesPlot } from './curves-plot.tsx';

const CHANNELS = ['rgb', 'r', 'g', 'b'] as const;
const NAMES = { rgb: 'RGB', r: 'Red', g: 'Green', b: 'Blue' };

type Channel = (typeof CHANNELS)[number];
export type Curves = Record<Channel, CurvePoint[]>;

export interface CurvesEditorProps {
  readonly value: Readonly<Partial<Record<Channel, GivenPoints>>>;
  /** 256 × 4 counts, as `calcHist` gives them. */
  readonly histogram: Int32Array | undefined;
  readonly onInput: (value: Curves) => void;
  /** Called when a gesture that changed the value is over. */
  readonly onCommit: () => void;
}

/** The traces of the curves, in the order of CHANNELS. One readback runs at a time, so a drag queues none. */
function useTraces(all: Curves): [traces: Float32Array[], stale: boolean] {
  const context = gpu.value;
  const key = JSON.stringify(all);
  const [traced, setTraced] = useState({ key: '', context, traces: [] as Float32Array[] });
  const running = useRef(false);
  const stale = traced.key !== key || traced.context !== context;
  useEffect(() => {
    if (!context || !stale || running.current) return;
    running.current = true;
    void traceCurves(context, Object.values(all))
      .catch((error: unknown) => {
        reportDrawing(error);
        return traced.traces;
      })
      .then((traces) => {
        running.current = false;
        setTraced({ key, context, traces });
      });
  }, [key, context, traced]);
  return [traced.traces, stale];
}

interface LevelFieldProps {
  readonly label: string;
  readonly level: number;
  readonly onEnter: (level: number) => void;
}

/** Holds what is being typed, then shows the level that the point could take. */
function LevelField({ label, level, onEnter }: LevelFieldProps): JSX.Element {
  const [draft, setDraft] = useState<string | undefined>(undefined);
  return (
    <label>
      {label}
      <input
        type="number"
        min={0}
        max={WHITE}
        value={draft ?? level}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onBlur={() => setDraft(undefined)}
        onChange={({ currentTarget }) => {
          onEnter(currentTarget.valueAsNumber);
          setDraft(undefined);
        }}
      />
    </label>
  );
}

export function CurvesEditor({ value, histogram, onInput, onCommit }: CurvesEditorProps): JSX.Element {
  const [channel, setChannel] = useState<Channel>('rgb');
  const [chosen, setChosen] = useState(0);
  const id = useId();
  const plot = useRef<HTMLDivElement>(null);
  /** The pointer that is moving the selected point, and how far from its centre it took hold. */
  const drag = useRef<{ pointerId: number; offset: CurvePoint } | undefined>(undefined);
  const pending = useRef({ commit: false, focus: false, add: false });

  const all = Object.fromEntries(CHANNELS.map((name) => [name, inOrder(value[name])])) as Curves;
  const points = all[channel];
  const selected = Math.min(chosen, points.length - 1);
  const [traces, stale] = useTraces(all);

  useLayoutEffect(() => {
    const handle = plot.current!.querySelectorAll<HTMLElement>('[role=slider]')[selected];
    if (pending.current.focus) handle.focus({ preventScroll: true });
    pending.current.focus = false;
    if (pending.current.add) addOnCurve();
  });

  function change(next: CurvePoint[]): void {
    if (String(next) === String(points)) return;
    pending.current.commit = true;
    onInput({ ...all, [channel]: next });
  }

  function commit(): void {
    if (pending.current.commit) onCommit();
    pending.current.commit = false;
  }

  /** Adds, removes or resets points, and keeps the focus on one that still exists. */
  function restructure(next: CurvePoint[], index: number): void {
    pending.current.focus = true;
    setChosen(index);
    change(next);
  }

  function add(at: CurvePoint): boolean {
    const added = addPoint(points, at);
    if (added) restructure(...added);
    return !!added;
  }

  /** Waits for the trace if it is behind: a point from an older curve would bend this one. */
  function addOnCurve(): void {
    pending.current.add = stale;
    if (stale) return;
    const input = middleOfWidestGap(points);
    add([input, traces[CHANNELS.indexOf(channel)]?.[toLevel(input)] ?? input]);
    commit();
  }

  function remove(): void {
    if (points.length > 2) restructure(removePoint(points, selected), Math.max(0, selected - 1));
    commit();
  }

  function reset(): void {
    restructure(straightLine(), 0);
    commit();
  }

  function placeOf({ clientX, clientY }: PointerEvent): CurvePoint {
    const { left, bottom, width, height } = plot.current!.getBoundingClientRect();
    return [(clientX - left) / width, (bottom - clientY) / height];
  }

  function startDrag(event: PointerEvent, from: CurvePoint): void {
    const [x, y] = placeOf(event);
    drag.current = { pointerId: event.pointerId, offset: [from[0] - x, from[1] - y] };
    plot.current!.setPointerCapture(event.pointerId);
  }

  function pressPoint(event: PointerEvent, index: number): void {
    if (event.button !== 0 || drag.current) return;
    setChosen(index);
    startDrag(event, points[index]);
  }

  function pressPlot(event: PointerEvent): void {
    // A finger may be about to scroll the panel, so it adds its point on lifting.
    if (event.button !== 0 || drag.current || event.pointerType === 'touch') return;
    event.preventDefault();
    if (add(placeOf(event))) startDrag(event, placeOf(event));
  }

  function move(event: PointerEvent): void {
    if (drag.current?.pointerId !== event.pointerId) return;
    const [x, y] = placeOf(event);
    const [dx, dy] = drag.current.offset;
    change(movePoint(points, selected, [x + dx, y + dy]));
  }

  function release(event: PointerEvent): void {
    if (drag.current && drag.current.pointerId !== event.pointerId) return;
    if (!drag.current && event.type === 'pointerup' && event.pointerType === 'touch') add(placeOf(event));
    drag.current = undefined;
    commit();
  }

  function pressKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const step = (event.shiftKey ? 10 : 1) / WHITE;
    const [x, y] = points[selected];
    if (arrow) change(movePoint(points, selected, [x + arrow.x * step, y - arrow.y * step]));
    else if (event.key === 'Delete' || event.key === 'Backspace') remove();
    else return;
    event.preventDefault();
  }

  function enter(axis: number, level: number): void {
    change(movePoint(points, selected, points[selected].with(axis, level / WHITE) as CurvePoint));
    commit();
  }

  return (
    <div class="curves" data-channel={channel} aria-busy={stale}>
      <div class="curves-channels" role="radiogroup" aria-label="Curve channel">
        {CHANNELS.map((name) => (
          <label key={name} data-channel={name}>
            <input type="radio" name={id} checked={name === channel} onChange={() => setChannel(name)} />
            {NAMES[name]}
          </label>
        ))}
      </div>
      <div
        ref={plot}
        class="curves-plot"
        role="group"
        aria-label={`${NAMES[channel]} curve`}
        onPointerDown={pressPlot}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={release}
        onKeyDown={pressKey}
        onKeyUp={commit}
        onFocusOut={() => drag.current || commit()}
      >
        <CurvesPlot
          channel={channel}
          histogram={histogram}
          traces={traces
            .map((trace, index) => [CHANNELS[index], trace] as const)
            .filter(([name]) => name === channel || !isStraight(all[name]))}
        />
        {points.map(([input, output], index) => (
          <div
            key={index}
            class={index === selected ? 'selected' : ''}
            style={{ left: `${100 * input}%`, bottom: `${100 * output}%` }}
            role="slider"
            tabIndex={0}
            title="Drag, or use the arrow keys. Delete removes it."
            aria-label={`Curve point ${index + 1}`}
            aria-orientation="vertical"
            aria-valuemin={0}
            aria-valuemax={WHITE}
            aria-valuenow={toLevel(output)}
            aria-valuetext={`in ${toLevel(input)}, out ${toLevel(output)}`}
            onFocus={() => setChosen(index)}
            onPointerDown={(event) => pressPoint(event, index)}
          />
        ))}
      </div>
      <div class="curves-row">
        {['In', 'Out'].map((label, axis) => (
          <LevelField
            key={label}
            label={label}
            level={toLevel(points[selected][axis])}
            onEnter={(level) => enter(axis, level)}
          />
        ))}
      </div>
      <div class="curves-row">
        <button type="button" disabled={points.length >= MAX_POINTS} onClick={addOnCurve}>
          Add point
        </button>
        <button type="button" aria-label="Remove point" disabled={points.length <= 2} onClick={remove}>
          Remove
        </button>
        <button type="button" aria-label="Reset curve" disabled={isStraight(points)} onClick={reset}>
          Reset
        </button>
      </div>
    </div>
  );
}
