import type { JSX } from 'preact';
import { FileButton } from '../ui/index.ts';
import { connecting, outage } from './gpu.ts';
import { openFiles } from './intake.ts';
import { photo, photoId, SAMPLE } from './library.ts';
import { currentView, VIEWS } from './views.ts';

/** Systems know few of these as images. */
const PHOTO_FILES =
  'image/*,.heic,.heif,.tif,.tiff,.dng,.cr2,.cr3,.nef,.nrw,.arw,.raf,.orf,.rw2,.pef,.srw,.x3f';

export function Header(): JSX.Element {
  // Scan has a sample of its own.
  const picture = photoId.value === SAMPLE.id && currentView.value.hash === '#scan' ? undefined : photo.value;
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
            <bdi>{picture.name}</bdi>
            <span>
              {picture.image.width} × {picture.image.height}
            </span>
          </>
        )}
      </p>
      <FileButton
        aria-label="Open photos"
        title="You can also drop or paste photos. They stay on your device."
        accept={PHOTO_FILES}
        disabled={connecting.value || !!outage.value}
        onFiles={openFiles}
      >
        Open
      </FileButton>
    </header>
  );
}
