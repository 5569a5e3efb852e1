import { createContext, draw, encode, load, resize, WgcvError, type Context } from 'wgcv';
import { readSettings, showValues } from './controls.ts';
import { download } from './download.ts';
import { Photo } from './photo.ts';
import { paintSample } from './sample.ts';

const form = document.querySelector('form')!;
const controls = document.querySelector('fieldset')!;
const canvas = document.querySelector('canvas')!;
const picker = document.querySelector<HTMLInputElement>('#picker')!;
const stage = document.querySelector('#stage')!;
const message = document.querySelector('#message')!;

let photo: Photo;
let latestRequest = 0;
let unfinished = 0;

function reasonFor(error: Error): string {
  const unreadable = error instanceof WgcvError && error.code === 'decode';
  return unreadable ? 'It is damaged, or not in a picture format that this browser reads.' : error.message;
}

/** Runs a task with the stage marked busy. If it fails, the page says `failure` and why. */
async function attempt(failure: string, task: () => Promise<void>): Promise<void> {
  unfinished++;
  stage.ariaBusy = 'true';
  try {
    await task();
  } catch (error) {
    message.textContent = `${failure} ${reasonFor(error as Error)}`;
  } finally {
    stage.ariaBusy = String(--unfinished > 0);
  }
}

function render(): Promise<void> {
  return attempt('The picture could not be shown.', async () => {
    showValues(form);
    const edited = photo.edited(readSettings(form));
    document.querySelector('#name')!.textContent = photo.name;
    document.querySelector('#dimensions')!.textContent = `${edited.width} × ${edited.height}`;
    const [width, height] = [stage.clientWidth, stage.clientHeight].map((length) =>
      Math.max(1, Math.floor(length * devicePixelRatio)),
    );
    if (await draw(resize(edited, { width, height, fit: 'inside' }), canvas)) canvas.hidden = false;
  });
}

function open(gpu: Context, file: File): Promise<void> {
  const request = ++latestRequest;
  message.textContent = '';
  return attempt(`“${file.name}” could not be opened.`, async () => {
    const picture = await load(gpu, file);
    // A large file can finish decoding after a small one that was chosen later.
    if (request !== latestRequest) return picture.dispose();
    photo.dispose();
    photo = new Photo(file.name, picture);
    await render();
  });
}

async function save(button: HTMLButtonElement): Promise<void> {
  const format = button.value as 'png' | 'jpeg';
  const name = `${photo.name.replace(/\.\w+$/, '')}-edited.${format === 'jpeg' ? 'jpg' : format}`;
  message.textContent = '';
  button.disabled = true;
  await attempt('The picture could not be exported.', async () => {
    download(await encode(photo.edited(readSettings(form)), { type: `image/${format}` }), name);
  });
  button.disabled = false;
}

function listen(gpu: Context): void {
  document.querySelector('#open')!.addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    const file = picker.files?.[0];
    // Otherwise choosing the same file again would fire no event.
    picker.value = '';
    if (file) void open(gpu, file);
  });
  form.addEventListener('input', ({ target }) => {
    if (target !== picker) void render();
  });
  // The form takes its default values only after this event.
  form.addEventListener('reset', () => setTimeout(render));
  for (const button of form.querySelectorAll<HTMLButtonElement>('.export')) {
    button.addEventListener('click', () => void save(button));
  }
  new ResizeObserver(() => void render()).observe(stage);
  void gpu.lost.then(() => {
    controls.disabled = true;
    message.textContent = 'The browser lost its connection to the GPU. Reload the page to go on.';
  });
}

showValues(form);
await attempt('The demo cannot start.', async () => {
  const gpu = await createContext();
  photo = new Photo('Mountain lake', await load(gpu, paintSample()));
  listen(gpu);
  controls.disabled = false;
  await render();
});
