import { render } from 'preact';
import { App } from './app/app.tsx';
import { connect } from './app/gpu.ts';
import { acceptDropAndPaste } from './app/intake.ts';
import { keepAPhotoOpen } from './app/library.ts';
import { hasUnsavedWork, restore } from './app/storage.ts';
import { task } from './app/task.ts';
import { rescueFocus } from './ui/index.ts';

const root = document.querySelector('#app')!;
render(<App />, root);
rescueFocus(root);
addEventListener('beforeunload', (event) => {
  if (hasUnsavedWork() || task.value) event.preventDefault();
});
await restore();
keepAPhotoOpen();
void connect();
acceptDropAndPaste();
