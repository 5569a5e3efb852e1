import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromConda } from './conda.js';

/** Points Dawn and wgpu at lavapipe, a software Vulkan driver, unless `VK_ICD_FILENAMES` already names a driver. */
export function setup() {
  process.env.XDG_RUNTIME_DIR ||= tmpdir();
  if (process.env.VK_ICD_FILENAMES) return;
  // The tests' images are small, so LLVM's optimiser takes more time than it saves.
  process.env.GALLIVM_PERF ??= 'nopt';
  // Debian's lavapipe is too old for Dawn.
  const otherwise = "set VK_ICD_FILENAMES to a Vulkan driver's JSON file";
  const drivers = fromConda('mesa-lavapipe', 'share/vulkan/icd.d', otherwise);
  const driver = readdirSync(drivers).find((name) => name.startsWith('lvp_icd'));
  process.env.VK_ICD_FILENAMES = join(drivers, driver);
}
