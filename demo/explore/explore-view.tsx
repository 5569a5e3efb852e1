import { useSignal, useSignalEffect, type Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { choices, photo } from '../app/library.ts';
import { problem } from '../app/messages.ts';
import { PhotoStrip } from '../app/photo-strip.tsx';
import { Section, Toggle, Workspace } from '../ui/index.ts';
import { offersGray, parametersOf } from './call.ts';
import { explainRefusal, openCamera } from './camera.ts';
import { KernelEditor } from './kernel-editor.tsx';
import { OpPicker } from './op-picker.tsx';
import { ParamControl } from './param-control.tsx';
import { Reports } from './reports.tsx';
import { setupOf } from './setups.ts';
import { Stage } from './stage.tsx';
import { edit, gray, request, resetEdits, resets, writingKernel } from './state.ts';
import { Viewer } from './viewer.ts';
import './explore.css';

/** The playing camera while `wanted` is true. It stops when the view is left, or a photo is opened. */
function useCamera(wanted: Signal<boolean>, viewer: Viewer): Signal<HTMLVideoElement | undefined> {
  const video = useSignal<HTMLVideoElement | undefined>(undefined);
  useEffect(() => choices.subscribe(() => (wanted.value = false)), [wanted]);
  useSignalEffect(() => {
    if (!wanted.value) return undefined;
    problem.value = '';
    const stop = new AbortController();
    const fail = (message: string): void => {
      if (stop.signal.aborted) return;
      wanted.value = false;
      problem.value = message;
    };
    const play = (camera: HTMLVideoElement): void => {
      if (stop.signal.aborted) return;
      video.value = camera;
      viewer.refresh();
      camera.requestVideoFrameCallback(() => play(camera));
    };
    openCamera(stop.signal, () => fail('The camera has stopped.')).then(play, (error: Error) =>
      fail(explainRefusal(error)),
    );
    return () => {
      stop.abort();
      video.value = undefined;
    };
  });
  return video;
}

function Options({ viewer }: { viewer: Viewer }): JSX.Element | null {
  const { op, edits } = request.value;
  const start = viewer.start.value;
  if (start?.op !== op.name) return null;
  const isGray = gray.value && offersGray(op);
  const change = (name: string, value: unknown): void => {
    const values = { ...start.values, ...edits, [name]: value };
    edit({ [name]: value, ...setupOf(op.name).follow?.(name, values, start) });
  };
  return (
    <Section title={`Options of ${op.name}`}>
      {op.help && <p>{op.help}</p>}
      {op.name === 'regionGrow' && (
        <p>Click the picture to plant the seed, or move it with the arrow keys.</p>
      )}
      {offersGray(op) && <Toggle label="Grey input" checked={isGray} onInput={(on) => (gray.value = on)} />}
      {parametersOf(op).map(([name, param]) => (
        <ParamControl
          key={`${op.name}.${name}.${resets.value}`}
          op={op.name}
          name={name}
          param={param}
          value={name in edits ? edits[name] : start.values[name]}
          start={start.values[name]}
          size={start}
          channels={isGray ? 1 : 3}
          onInput={(value) => change(name, value)}
        />
      ))}
      {parametersOf(op).length > 0 && (
        <button type="button" onClick={resetEdits}>
          Back to the example
        </button>
      )}
    </Section>
  );
}

function Switch({ labels, on }: { labels: [off: string, on: string]; on: Signal<boolean> }): JSX.Element {
  return (
    <div class="explore-switch" role="group" aria-label={labels.join(' or ')}>
      {[false, true].map((state, index) => (
        <button
          key={index}
          type="button"
          aria-pressed={on.value === state}
          onClick={() => (on.value = state)}
        >
          {labels[index]}
        </button>
      ))}
    </div>
  );
}

export function ExploreView(): JSX.Element {
  const viewer = useMemo(() => new Viewer(), []);
  const canvas = useRef<HTMLCanvasElement>(null);
  const cameraWanted = useSignal(false);
  const video = useCamera(cameraWanted, viewer);
  useSignalEffect(() => {
    if (!photo.value) return;
    const source = { photo: photo.value.image, video: video.value };
    viewer.show(request.value, source, canvas.current!);
  });
  useEffect(() => () => viewer.close(), [viewer]);

  return (
    <Workspace
      stage={<Stage viewer={viewer} canvas={canvas} />}
      toolbar={
        <div class="explore-toolbar">
          <Switch labels={['Photo', 'Camera']} on={cameraWanted} />
          <Switch labels={['Ops', 'Your kernel']} on={writingKernel} />
        </div>
      }
      panel={
        <div class="explore-panel">
          <PhotoStrip />
          {writingKernel.value ? (
            <Section title="Kernel">
              <KernelEditor />
            </Section>
          ) : (
            <Section title="Choose an op">
              <OpPicker />
            </Section>
          )}
          <Options viewer={viewer} />
          <Reports viewer={viewer} />
        </div>
      }
    />
  );
}
