import { render } from 'preact';
import { App } from './app/app.tsx';
import { acceptDropAndPaste } from './app/intake.ts';
import { connect } from './app/session.ts';

render(<App />, document.querySelector('#app')!);
acceptDropAndPaste();
void connect();
