import { Worker } from 'node:worker_threads';
import { onTestFinished } from 'vitest';

const WATCH = `
  let timer;
  require('node:worker_threads').parentPort.on('message', (task) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      require('node:fs').writeSync(2, 'This never ended: ' + task + '\\n');
      process.kill(process.pid, 'SIGKILL');
    }, 300_000);
  });`;

/**
 * A test's own time limit cannot interrupt a loop on its thread. Call the result with each task's name: if one never
 * ends, another thread says which, and ends this test's process.
 */
export function watchdog() {
  const worker = new Worker(WATCH, { eval: true });
  onTestFinished(async () => void (await worker.terminate()));
  return (task) => worker.postMessage(task);
}
