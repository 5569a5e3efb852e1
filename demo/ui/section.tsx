import type { ComponentChildren, JSX } from 'preact';
import './layout.css';

export interface SectionProps {
  readonly title: string;
  readonly children?: ComponentChildren;
}

export function Section({ title, children }: SectionProps): JSX.Element {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}
