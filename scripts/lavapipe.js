import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './run.js';

const PREFIX = join(ROOT, '.cache/lavapipe');
const DRIVERS = join(PREFIX, 'share/vulkan/icd.d');

/** Points Dawn at lavapipe, a software Vulkan driver, unless `VK_ICD_FILENAMES` already names a driver. */
export function setup() {
  process.env.XDG_RUNTIME_DIR ||= tmpdir();
  if (process.env.VK_ICD_FILENAMES) return;
  if (!existsSync(DRIVERS)) install();
  const driver = readdirSync(DRIVERS).find((name) => name.startsWith('lvp_icd'));
  process.env.VK_ICD_FILENAMES = join(DRIVERS, driver);
}

// Debian's lavapipe is too old for Dawn.
function install() {
  const args = ['create', '-y', '-p', PREFIX, '--override-channels', '-c', 'conda-forge', 'mesa-lavapipe'];
  const { error, status } = spawnSync('micromamba', args, { stdio: 'inherit' });
  if (status === 0) return;
  throw new Error(
    `The full tests need lavapipe, and micromamba ${error ? 'is not on PATH' : 'failed to install it'}. ` +
      "Install conda-forge's mesa-lavapipe with micromamba, or set VK_ICD_FILENAMES to a Vulkan driver's JSON file.",
  );
}
