import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Section, Workspace } from '../ui/index.ts';
import { AmountSlider } from './amount-slider.tsx';
import './edit.css';
import { UNEDITED, type Amount } from './edit.ts';
import { ExportOptions } from './export-controls.tsx';
import { FrameControls } from './frame-controls.tsx';
import { apply } from './history.ts';
import { LookControls } from './look-controls.tsx';
import { listenForShortcuts } from './shortcuts.ts';
import { Stage } from './stage.tsx';
import { AutoLevels, Curves } from './tone-controls.tsx';
import { Toolbar } from './toolbar.tsx';

const sliders = (...names: Amount[]): JSX.Element[] =>
  names.map((name) => <AmountSlider key={name} name={name} />);

function Panel(): JSX.Element {
  return (
    <>
      <Section title="Light">
        {sliders('exposure', 'contrast', 'highlights', 'shadows', 'black', 'white')}
        <AutoLevels />
      </Section>
      <Section title="Curves">
        <Curves />
      </Section>
      <Section title="Colour">{sliders('temperature', 'tint', 'saturation', 'vibrance', 'hue')}</Section>
      <Section title="Detail">{sliders('sharpen', 'denoise', 'blur')}</Section>
      <Section title="Effects">
        {sliders('vignette')}
        <LookControls />
      </Section>
      <Section title="Crop and rotate">
        <FrameControls />
      </Section>
      <Section title="Export">
        <ExportOptions />
      </Section>
      <div class="section">
        <button type="button" onClick={() => apply(UNEDITED)}>
          Reset everything
        </button>
      </div>
    </>
  );
}

export function EditView(): JSX.Element {
  useLayoutEffect(listenForShortcuts, []);
  return <Workspace stage={<Stage />} toolbar={<Toolbar />} panel={<Panel />} />;
}
