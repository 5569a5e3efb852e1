import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { Section } from '../ui/index.ts';
import { choose, entries, photoId, remove, SAMPLE, type Entry } from './library.ts';
import './photo-strip.css';

const ticked = signal<readonly string[]>([]);

/** The photos that are ticked. */
export const selection: ReadonlySignal<Entry[]> = computed(() =>
  entries.value.filter(({ id }) => ticked.value.includes(id)),
);

export const countOf = (photos: readonly unknown[]): string =>
  photos.length === 1 ? '1 photo' : `${photos.length} photos`;

function removeSelection(): void {
  const question = `Remove ${countOf(selection.value)} from this browser, with the edits? Your own files are not touched.`;
  if (!confirm(question)) return;
  remove(selection.value);
  ticked.value = [];
}

function Thumbnail({ entry }: { readonly entry: Entry }): JSX.Element {
  const { id, name, thumbnail } = entry;
  const url = useMemo(() => thumbnail && URL.createObjectURL(thumbnail), [thumbnail]);
  useEffect(() => () => url && URL.revokeObjectURL(url), [url]);
  const isTicked = ticked.value.includes(id);
  return (
    <li>
      <button
        type="button"
        title={name}
        aria-label={name}
        aria-current={id === photoId.value}
        onClick={() => void choose(entry)}
      >
        {url ? <img src={url} alt="" draggable={false} /> : 'Sample'}
      </button>
      <label>
        <input
          type="checkbox"
          aria-label={`Select ${name}`}
          checked={isTicked}
          onChange={() =>
            (ticked.value = isTicked ? ticked.value.filter((other) => other !== id) : [...ticked.value, id])
          }
        />
      </label>
    </li>
  );
}

/** The recent photos. `children` are further things to do with those that are ticked. */
export function PhotoStrip({ children }: { readonly children?: ComponentChildren }): JSX.Element {
  const own = entries.value.filter((entry) => entry !== SAMPLE).map(({ id }) => id);
  const hasAll = own.every((id) => ticked.value.includes(id));
  return (
    <Section title="Photos">
      <ul class="photo-strip">
        {entries.value.map((entry) => (
          <Thumbnail key={entry.id} entry={entry} />
        ))}
      </ul>
      {selection.value.length > 0 && (
        <>
          {children}
          <div class="buttons">
            <button type="button" onClick={() => (ticked.value = hasAll ? [] : own)}>
              {hasAll ? 'Select none' : 'Select all'}
            </button>
            <button type="button" onClick={removeSelection}>
              Remove {countOf(selection.value)}
            </button>
          </div>
        </>
      )}
    </Section>
  );
}
