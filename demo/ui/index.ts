export { Section } from './section.tsx';
export { Select } from './select.tsx';
export { Slider } from './slider.tsx';
export { Toggle } from './toggle.tsx';
export { useSize, type Size } from './use-size.ts';
export { Workspace } from './workspace.tsx';
