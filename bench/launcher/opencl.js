import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { within } from './deadline.js';

/**
 * Starts opencl.py, which names its device and then answers each line of JSON with another.
 * @param {number} timeoutMs
 */
export function startOpenCl(timeoutMs) {
  const script = fileURLToPath(new URL('../opencl.py', import.meta.url));
  const python = spawn(process.env.PYTHON ?? 'python3', ['-B', script], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  python.on('error', (error) => console.error(error.message));
  // A write to a process that has ended shows as a missing answer.
  python.stdin.on('error', () => {});
  const answers = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
  const close = () => void python.kill('SIGKILL');

  async function answer() {
    // A late answer goes to the `next` that was given up, so later cases still get their own.
    const { value, done } = await within(timeoutMs, answers.next());
    if (done) throw new Error('opencl.py is not running');
    const { result, error } = JSON.parse(value);
    if (error) throw new Error(error);
    return result;
  }

  /** @param {object} request */
  function time(request) {
    python.stdin.write(`${JSON.stringify(request)}\n`);
    return answer();
  }

  return { device: answer(), time, close };
}
