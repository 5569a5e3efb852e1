import type { JSX } from 'preact';
import './app.css';
import { connecting, outage } from './gpu.ts';
import { Header } from './header.tsx';
import { dropping } from './intake.ts';
import { loading, photoId } from './library.ts';
import { Notices, StorageWarning } from './notices.tsx';
import { OutageNotice } from './outage-notice.tsx';
import { currentView } from './views.ts';

export function App(): JSX.Element {
  const { Component } = currentView.value;
  return (
    <>
      <Header />
      <StorageWarning />
      <main aria-busy={connecting.value || loading.value > 0}>
        {outage.value ? <OutageNotice {...outage.value} /> : photoId.value && <Component />}
      </main>
      <Notices />
      {dropping.value && !outage.value && <p class="app-drop">Drop to open. It stays on your device.</p>}
    </>
  );
}
