// The parts of ../slider.js that run in the demo's page. Each is sent there as text, so it uses nothing around it.

/** @typedef {{ compiles: number, compiling: number, onFrame?: (device: GPUDevice) => void }} Watch */

/**
 * Counts compiles, and calls `onFrame` after the submit that fills a canvas. Canvases get a plain texture, which
 * leaves presentation out; a GPU with no display may not manage it.
 */
export function watchGpu() {
  /** @type {Watch} */
  const watch = { compiles: 0, compiling: 0 };
  Reflect.set(globalThis, 'gpuWatch', watch);
  /** @type {(owner: object, name: string, listener: (self: any, result: any) => unknown) => void} */
  const after = (owner, name, listener) => {
    const method = Reflect.get(owner, name);
    Reflect.set(
      owner,
      name,
      /** @this {unknown} */ function (/** @type {unknown[]} */ ...args) {
        const result = method.apply(this, args);
        listener(this, result);
        return result;
      },
    );
  };
  let drawing = false;
  /** @type {GPUDevice} */
  let device;
  /** @type {GPUTexture | undefined} */
  let texture;
  Object.assign(GPUCanvasContext.prototype, {
    configure: (/** @type {GPUCanvasConfiguration} */ settings) => void (device = settings.device),
    /** @this {GPUCanvasContext} */
    getCurrentTexture() {
      const { width, height } = this.canvas;
      drawing = true;
      if (texture?.width !== width || texture.height !== height) {
        texture = device.createTexture({
          size: [width, height],
          format: 'rgba8unorm',
          usage: GPUTextureUsage.COPY_DST,
        });
      }
      return texture;
    },
  });
  after(GPUQueue.prototype, 'submit', () => {
    if (!drawing) return;
    drawing = false;
    watch.onFrame?.(device);
  });
  after(GPUDevice.prototype, 'createComputePipelineAsync', async (_, pipeline) => {
    watch.compiles++;
    watch.compiling++;
    await Promise.allSettled([pipeline]);
    watch.compiling--;
  });
}

/**
 * A JPEG of noisy gradients, in base64.
 * @param {{ width: number, height: number }} size
 */
export function paintPhoto({ width, height }) {
  const pixels = new ImageData(width, height);
  for (let index = 0; index < width * height; index++) {
    const noise = 24 * Math.random();
    pixels.data[4 * index] = noise + (220 * (index % width)) / width;
    pixels.data[4 * index + 1] = noise + (220 * index) / width / height;
    pixels.data[4 * index + 2] = noise + ((index % width) & 128);
    pixels.data[4 * index + 3] = 255;
  }
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(pixels, 0, 0);
  return canvas.toDataURL('image/jpeg', 0.85).split(',')[1];
}

/**
 * Takes every slider on the page to 55% of its range, or to its own value in `values`.
 * @param {Record<string, number>} values
 */
export async function moveEverySlider(values) {
  for (const slider of document.querySelectorAll('input')) {
    if (slider.type !== 'range') continue;
    const usual = 0.45 * Number(slider.min) + 0.55 * Number(slider.max);
    slider.valueAsNumber = values[slider.labels?.[0].textContent ?? ''] ?? usual;
    for (const type of ['input', 'change']) slider.dispatchEvent(new Event(type, { bubbles: true }));
    // The page renders in a microtask, and the next slider must see this one's value.
    await new Promise((resume) => setTimeout(resume));
  }
}

/**
 * Drags a slider at about 60 steps a second, with the live histogram at work between them.
 * @param {HTMLInputElement} slider
 * @param {{ from: number, to: number, steps: number }} drag
 */
export async function timeSteps(slider, { from, to, steps }) {
  /** @type {Watch} */
  const watch = Reflect.get(globalThis, 'gpuWatch');
  /** @param {number} ms */
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
  for (let calm = 0; calm < 6; await pause(50)) {
    calm = watch.compiling > 0 || document.querySelector('[aria-busy=true]') ? 0 : calm + 1;
  }
  const compiledBefore = watch.compiles;
  /** @type {number[][]} */
  const [notified, polled, host] = [[], [], []];
  /**
   * Left alone, Chromium looks for finished work only about every 2 ms. Any further call makes it look sooner.
   * @param {GPUDevice} device
   */
  async function poll(device) {
    const work = { done: false };
    const done = device.queue.onSubmittedWorkDone().then(() => (work.done = true));
    while (!work.done) {
      device.pushErrorScope('validation');
      device.queue.submit([]);
      await Promise.race([done, device.popErrorScope()]);
    }
  }
  for (let step = 1; step <= steps; step++) {
    slider.value = String(from + ((to - from) * step) / steps);
    const start = performance.now();
    await new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error('A slider step drew nothing')), 60_000);
      watch.onFrame = (device) => {
        host.push(performance.now() - start);
        resolve(step % 2 ? device.queue.onSubmittedWorkDone() : poll(device));
        clearTimeout(timer);
      };
      slider.dispatchEvent(new Event('input', { bubbles: true }));
    });
    (step % 2 ? notified : polled).push(performance.now() - start);
    watch.onFrame = undefined;
    await pause(15);
  }
  slider.dispatchEvent(new Event('change', { bubbles: true }));
  const canvas = document.querySelector('canvas');
  return {
    notified,
    polled,
    host,
    compiles: watch.compiles - compiledBefore,
    canvas: `${canvas?.width} × ${canvas?.height}`,
  };
}
