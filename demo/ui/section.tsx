import { signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import './layout.css';

export interface SectionProps {
  readonly title: string;
  /** How it starts. */
  readonly folded?: boolean;
  readonly children?: ComponentChildren;
}

/** By title, so that a section stays as it was left when its view returns. */
const opened = signal<Readonly<Partial<Record<string, boolean>>>>({});

export function Section({ title, folded = false, children }: SectionProps): JSX.Element {
  const isOpen = opened.value[title] ?? !folded;
  return (
    <section class="section">
      <h2>
        <button
          type="button"
          class="quiet"
          aria-expanded={isOpen}
          onClick={() => (opened.value = { ...opened.value, [title]: !isOpen })}
        >
          {title}
        </button>
      </h2>
      {isOpen && children}
    </section>
  );
}
