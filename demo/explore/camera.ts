const REFUSALS: Readonly<Record<string, string>> = {
  NotAllowedError: 'The camera was refused. Allow it in this site’s settings, then try again.',
  NotFoundError: 'No camera was found. Connect one, then try again.',
  NotReadableError: 'The camera did not start. Another program may be using it.',
};

export function explainRefusal({ name, message }: Error): string {
  if (!isSecureContext) return 'The camera needs a page served over HTTPS or from localhost.';
  return REFUSALS[name] ?? `The camera did not start: ${message}`;
}

/** Plays the camera until `signal` aborts. `onEnd` is called if it stops by itself, as when unplugged. */
export async function openCamera(signal: AbortSignal, onEnd: () => void): Promise<HTMLVideoElement> {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: 'environment' } });
  const [track] = stream.getVideoTracks();
  // The user may have left while the browser was asking.
  if (signal.aborted) track.stop();
  signal.throwIfAborted();
  signal.addEventListener('abort', () => track.stop());
  track.addEventListener('ended', onEnd, { signal });
  const video = Object.assign(document.createElement('video'), {
    srcObject: stream,
    muted: true,
    playsInline: true,
  });
  await video.play();
  signal.throwIfAborted();
  return video;
}
