import type { JSX } from 'preact';
import './app.css';
import { Header } from './header.tsx';
import { dropping } from './intake.ts';
import { problem, status } from './messages.ts';
import { OutageNotice } from './outage-notice.tsx';
import { loading, outage, photo } from './session.ts';
import { currentView } from './views.ts';

function Messages(): JSX.Element {
  return (
    <div class="app-messages">
      {problem.value && (
        <div class="app-problem">
          <p role="alert">{problem.value}</p>
          <button type="button" class="quiet" aria-label="Dismiss" onClick={() => (problem.value = '')}>
            ×
          </button>
        </div>
      )}
      <p class="app-status" role="status">
        {status.value}
      </p>
    </div>
  );
}

export function App(): JSX.Element {
  const { Component } = currentView.value;
  return (
    <>
      <Header />
      <main aria-busy={loading.value > 0}>
        {outage.value ? <OutageNotice {...outage.value} /> : photo.value && <Component />}
      </main>
      <Messages />
      {dropping.value && !outage.value && <p class="app-drop">Drop to open. It stays on your device.</p>}
    </>
  );
}
