import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { openFirst } from './intake.ts';
import { outage, photo, photoId, photoName } from './session.ts';
import { currentView, VIEWS } from './views.ts';

export function Header(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  // Until a photo is opened, Scan shows a sample of its own.
  const picture = photoId.value === 0 && currentView.value.hash === '#scan' ? undefined : photo.value;
  return (
    <header class="app-header">
      <h1>wgcv</h1>
      <nav aria-label="Views">
        {VIEWS.map((view) => (
          <a key={view.hash} href={view.hash} aria-current={view === currentView.value ? 'page' : undefined}>
            {view.label}
          </a>
        ))}
      </nav>
      <p class="app-photo">
        {picture && (
          <>
            <bdi>{photoName.value}</bdi>
            <span>
              {picture.width} × {picture.height}
            </span>
          </>
        )}
      </p>
      <button
        type="button"
        aria-label="Open a photo"
        title="You can also drop or paste a photo. It stays on your device."
        disabled={!!outage.value}
        onClick={() => picker.current!.click()}
      >
        Open
      </button>
      <input
        ref={picker}
        type="file"
        accept="image/*"
        hidden
        onChange={({ currentTarget }) => {
          openFirst(currentTarget.files);
          // Otherwise choosing the same file again would fire no event.
          currentTarget.value = '';
        }}
      />
    </header>
  );
}
