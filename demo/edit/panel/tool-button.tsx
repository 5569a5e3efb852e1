import type { JSX } from 'preact';
import { Slider } from '../../ui/index.ts';
import { brushRadius, DEFAULT_BRUSH_RADIUS, toggleTool, tool, type Tool } from '../stage/tool.ts';

export function ToolButton({
  name,
  children,
}: {
  readonly name: Tool;
  readonly children: string;
}): JSX.Element {
  return (
    <button type="button" aria-pressed={tool.value === name} onClick={() => toggleTool(name)}>
      {children}
    </button>
  );
}

export function BrushSize(): JSX.Element {
  return (
    <Slider
      label="Brush size"
      min={2}
      max={150}
      step={1}
      neutral={DEFAULT_BRUSH_RADIUS}
      value={brushRadius.value}
      onInput={(radius) => (brushRadius.value = radius)}
    />
  );
}
