// A setup file: saves each module that the tests compile, for scripts/compilers/check.js.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MODULES } from '../../scripts/compilers/folders.js';
// oxlint-disable-next-line no-unassigned-import -- it installs WebGPU's globals
import './platform.ts';

// The modules are to be those that Safari and Firefox get, which Dawn's own are not.
Object.defineProperty(globalThis, 'navigator', {
  value: { userAgent: 'another browser' },
  configurable: true,
});

const texts = new WeakMap();

function save({ label = 'unnamed', compute: { module, entryPoint = 'main', constants = {} } }) {
  const record = JSON.stringify({ entryPoint, constants, code: texts.get(module) });
  const hash = createHash('sha1').update(record).digest('hex').slice(0, 12);
  writeFileSync(join(MODULES, `${label.replace(/\W/g, '_').slice(0, 60)}.${hash}.json`), record);
}

const device: any = GPUDevice.prototype;
if (!device.recordsModules) {
  const { createShaderModule, createComputePipelineAsync, createComputePipeline } = device;
  Object.assign(device, {
    recordsModules: true,
    createShaderModule(descriptor) {
      const module = createShaderModule.call(this, descriptor);
      texts.set(module, descriptor.code);
      return module;
    },
    // Only what Dawn accepts is saved, since some tests make mistakes on purpose.
    createComputePipelineAsync(descriptor) {
      const compiling = createComputePipelineAsync.call(this, descriptor);
      compiling.then(
        () => save(descriptor),
        () => {},
      );
      return compiling;
    },
    createComputePipeline(descriptor) {
      void descriptor.compute.module
        .getCompilationInfo()
        .then(({ messages }) => messages.length || save(descriptor));
      return createComputePipeline.call(this, descriptor);
    },
  });
}
