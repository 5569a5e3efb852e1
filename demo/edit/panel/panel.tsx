import type { JSX } from 'preact';
import { PhotoStrip } from '../../app/photo-strip.tsx';
import { Section } from '../../ui/index.ts';
import { ExportControls } from '../export/export-controls.tsx';
import { UNEDITED, type Amount } from '../model/edit.ts';
import { edits } from '../model/history.ts';
import { AmountSlider } from './amount-slider.tsx';
import { Grading, Mixer, WhiteBalance } from './color-controls.tsx';
import { FrameControls } from './frame-controls.tsx';
import { LookControls } from './look-controls.tsx';
import { MaskControls } from './mask-controls.tsx';
import { RetouchControls } from './retouch-controls.tsx';
import { SelectionControls } from './selection-controls.tsx';
import { AutoLevels, Curves } from './tone-controls.tsx';

const sliders = (...names: Amount[]): JSX.Element[] =>
  names.map((name) => <AmountSlider key={name} name={name} />);

export function Panel(): JSX.Element {
  return (
    <>
      <PhotoStrip>
        <SelectionControls />
      </PhotoStrip>
      <Section title="Light">
        {sliders('exposure', 'contrast', 'highlights', 'shadows', 'whites', 'blacks')}
      </Section>
      <Section title="Levels and curves" folded>
        {sliders('black', 'white')}
        <AutoLevels />
        <Curves />
      </Section>
      <Section title="Colour" folded>
        <WhiteBalance />
        {sliders('temperature', 'tint', 'vibrance', 'saturation', 'hue')}
      </Section>
      <Section title="Colour mixer" folded>
        <Mixer />
      </Section>
      <Section title="Colour grading" folded>
        <Grading />
      </Section>
      <Section title="Effects" folded>
        {sliders('texture', 'clarity', 'dehaze', 'vignette', 'grain', 'grainSize')}
        <LookControls />
      </Section>
      <Section title="Detail" folded>
        {sliders('sharpen', 'denoise', 'colorDenoise', 'blur')}
        <p class="note">Sharpen and Denoise show truly only at 100%.</p>
      </Section>
      <Section title="Lens" folded>
        {sliders('distortion', 'redFringe', 'blueFringe')}
      </Section>
      <Section title="Masks" folded>
        <MaskControls />
      </Section>
      <Section title="Retouch" folded>
        <RetouchControls />
      </Section>
      <Section title="Crop and rotate" folded>
        <FrameControls />
      </Section>
      <Section title="Export" folded>
        <ExportControls />
      </Section>
      <div class="section">
        <button type="button" onClick={() => edits.apply(UNEDITED)}>
          Reset everything
        </button>
      </div>
    </>
  );
}
